// Writes the source of `script_table`, so that matching names needs no OpenCC when it runs.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <numeric>
#include <string>
#include <vector>

#include <opencc.h>

#include "common/notation/characters.h"

namespace {

constexpr char32_t kEnd = 0x32400;
constexpr std::pair<char32_t, char32_t> kHanBlocks[] = {{0x3400, 0xA000}, {0xF900, 0xFB00}, {0x20000, kEnd}};

/// Sets of characters that are forms of one another. The lowest code stands for its set.
class Forms {
 public:
  Forms() : lower_(kEnd) { std::iota(lower_.begin(), lower_.end(), 0); }

  char32_t key(char32_t code) const {
    while (lower_[code] != code) code = lower_[code];
    return code;
  }
  void join(char32_t a, char32_t b) {
    const char32_t keys[] = {key(a), key(b)};
    lower_[std::max(keys[0], keys[1])] = std::min(keys[0], keys[1]);
  }

 private:
  std::vector<char32_t> lower_;
};

bool join_by(const char* conversion, Forms& forms) {
  const opencc_t converter = opencc_open(conversion);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return false;
  for (const auto& [first, end] : kHanBlocks)
    for (char32_t code = first; code < end; ++code) {
      std::string text;
      chuhe::append_utf8(text, code);
      char* const converted = opencc_convert_utf8(converter, text.data(), text.size());
      if (converted == nullptr) return false;
      if (const char32_t other = chuhe::first_character(converted).code; other < kEnd) forms.join(code, other);
      opencc_convert_utf8_free(converted);
    }
  return opencc_close(converter) == 0;
}

}  // namespace

int main(int argc, char** argv) {
  Forms forms;
  const char* const conversions[] = {"t2s.json", "s2t.json", "tw2s.json", "hk2s.json", "t2tw.json", "t2hk.json"};
  if (argc != 2 || !std::ranges::all_of(conversions, [&](const char* name) { return join_by(name, forms); })) {
    std::fputs("cannot read OpenCC's dictionaries; the argument is OUTPUT\n", stderr);
    return 1;
  }
  std::ofstream source(argv[1]);
  source << "// Made from the dictionaries of OpenCC (Apache License 2.0).\n"
            "#include \"common/text/script_table.h\"\n"
            "std::span<const chuhe::ScriptForm> chuhe::script_table() {\n"
            "  static constexpr ScriptForm kForms[] = {\n";
  for (char32_t code = 0; code < kEnd; ++code)
    if (forms.key(code) != code) source << '{' << unsigned(code) << ',' << unsigned(forms.key(code)) << "},\n";
  source << "  };\n  return kForms;\n}\n" << std::flush;
  return source ? 0 : 1;
}
