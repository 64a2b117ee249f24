#include "common/text/code_page.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "common/core/utf8.h"

namespace chuhe {
namespace {

/// The run that holds `value`, among runs that are sorted by `first`. Null if there is none.
template <class Field>
const CodeRun* find_run(const std::vector<CodeRun>& runs, Field CodeRun::* first, std::uint32_t value) {
  const auto after = std::ranges::upper_bound(runs, Field(value), {}, first);
  if (after == runs.begin()) return nullptr;
  const CodeRun& run = *std::prev(after);
  return value - run.*first < run.length ? &run : nullptr;
}

/// The inverse of `code_bytes` for four bytes. 0 if the text does not start with such a code.
std::uint32_t four_byte_code(std::string_view text) {
  if (text.size() < 4) return 0;
  std::uint32_t number = 0;
  for (int i = 0; i < 4; ++i) {
    const std::uint32_t base = i % 2 == 0 ? 126 : 10;
    const std::uint32_t digit = std::uint8_t(text[i]) - (i % 2 == 0 ? 0x81 : '0');
    if (digit >= base) return 0;
    number = number * base + digit;
  }
  return kFourByteCodes + number;
}

}  // namespace

CodePage::CodePage(Encoding encoding) : short_codes_(kFourByteCodes) {
  const CodePageTables& tables = code_page_tables(encoding);
  short_codes_[0] = to_utf8(0);
  for (const auto runs : {tables.both_ways, tables.only_read})
    for (const CodeRun& run : runs) {
      if (run.code >= kFourByteCodes)
        long_codes_.push_back(run);
      else
        for (std::uint32_t i = 0; i < run.length; ++i) short_codes_[run.code + i] = to_utf8(run.character + i);
    }
  for (const auto runs : {tables.both_ways, tables.only_written})
    characters_.insert(characters_.end(), runs.begin(), runs.end());
  std::ranges::sort(long_codes_, {}, &CodeRun::code);
  std::ranges::sort(characters_, {}, &CodeRun::character);
}

CodePage::Utf8Bytes CodePage::to_utf8(char32_t character) {
  std::string text;
  append_utf8(text, character);
  Utf8Bytes utf8{.size = std::uint8_t(text.size())};
  std::ranges::copy(text, utf8.bytes.begin());
  return utf8;
}

void CodePage::decode(std::string_view& input, std::string& output) const {
  // Whole words go into a block, which is several times as fast as appending each byte to the string.
  std::array<char, 1 << 12> block;
  std::size_t used = 0;
  std::string_view rest = input;
  while (!rest.empty()) {
    const std::uint32_t first = std::uint8_t(rest[0]);
    std::size_t length = 1;
    Utf8Bytes utf8 = short_codes_[first];
    if (utf8.size == 0) {
      if (rest.size() < 2) break;
      length = 2;
      utf8 = short_codes_[first << 8 | std::uint8_t(rest[1])];
    }
    if (utf8.size == 0) {
      const std::uint32_t code = four_byte_code(rest);
      const CodeRun* run = find_run(long_codes_, &CodeRun::code, code);
      if (!run) break;
      length = 4;
      utf8 = to_utf8(run->character + (code - run->code));
    }
    if (used + utf8.bytes.size() > block.size()) output.append(block.data(), std::exchange(used, 0));
    std::memcpy(&block[used], utf8.bytes.data(), utf8.bytes.size());
    used += utf8.size;
    rest.remove_prefix(length);
  }
  output.append(block.data(), used);
  input = rest;
}

void CodePage::encode(std::string_view& input, std::string& output) const {
  while (!input.empty()) {
    const Character next = first_character(input);
    const CodeRun* run = next.stray() ? nullptr : find_run(characters_, &CodeRun::character, next.code);
    if (!run) return;
    output += code_bytes(run->code + (next.code - run->character));
    input.remove_prefix(next.length);
  }
}

}  // namespace chuhe
