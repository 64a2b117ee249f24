#include "common/text/code_page.h"

#include <gtest/gtest.h>

#include "common/core/random.h"
#include "common/core/utf8.h"
#include "common/text/converter.h"

namespace chuhe {
namespace {

constexpr Encoding kLegacyEncodings[] = {Encoding::Gbk, Encoding::Gb18030, Encoding::Big5, Encoding::Big5Hkscs,
                                         Encoding::Windows1252};

/// What a conversion gives, and what it leaves.
template <class Convert>
std::pair<std::string, std::string_view> outcome_of(std::string_view input, Convert convert) {
  std::string output;
  convert(input, output);
  return {output, input};
}

TEST(CodePage, ReadsAsIconvDoes) {
  Random random(1);
  for (const Encoding encoding : kLegacyEncodings) {
    const CodePage page(encoding);
    Converter& iconv = Converter::get(encoding, Encoding::Utf8);
    for (std::uint32_t code = 0; code < 1'700'000; code += code < 2 * kFourByteCodes ? 1 : 997) {
      // These four stand for a letter and an accent, which the tables cannot hold.
      if (encoding == Encoding::Big5Hkscs && (code == 0x8862 || code == 0x8864 || code == 0x88A3 || code == 0x88A5))
        continue;
      const std::string bytes = code_bytes(code) + std::string(random.next() % 3, '0');
      ASSERT_EQ(outcome_of(bytes, [&](auto& in, auto& out) { page.decode(in, out); }),
                outcome_of(bytes, [&](auto& in, auto& out) { iconv.convert(in, out); }))
          << to_string(encoding) << ' ' << code;
    }
  }
}

TEST(CodePage, ReadsALongTextUpToItsFirstFault) {
  const CodePage page(Encoding::Gb18030);
  std::string text;
  for (int i = 0; i < 5000; ++i) text += i % 7 == 0 ? "é𠀀" : "炮2";
  const std::string bytes = outcome_of(text, [&](auto& in, auto& out) { page.encode(in, out); }).first + "\xFF tail";
  EXPECT_EQ(outcome_of(bytes, [&](auto& in, auto& out) { page.decode(in, out); }),
            std::pair(text, std::string_view("\xFF tail")));
}

TEST(CodePage, WritesAsIconvDoes) {
  for (const Encoding encoding : kLegacyEncodings) {
    const CodePage page(encoding);
    for (char32_t character = 0; character < 0x30000; ++character) {
      std::string text;
      append_utf8(text, character);
      ASSERT_EQ(outcome_of(text, [&](auto& in, auto& out) { page.encode(in, out); }).first,
                Converter::get(Encoding::Utf8, encoding).convert_character(text))
          << to_string(encoding) << ' ' << std::uint32_t(character);
    }
  }
}

}  // namespace
}  // namespace chuhe
