// Writes the source of `code_page_tables`, by asking iconv for every code and every character.

#include <cstdio>
#include <fstream>

#include "common/core/utf8.h"
#include "common/text/code_page.h"
#include "common/text/converter.h"

namespace chuhe {
namespace {

constexpr std::uint32_t kCodeCount = kFourByteCodes + 126 * 10 * 126 * 10;
constexpr char32_t kCharacterCount = 0x110000;

/// Adds a pair, to the last run if it continues that.
void add(std::vector<CodeRun>& runs, std::uint32_t code, char32_t character) {
  if (!runs.empty() && code != kFourByteCodes && code == runs.back().code + runs.back().length &&
      character == runs.back().character + runs.back().length)
    ++runs.back().length;
  else
    runs.push_back({code, character, 1});
}

std::string utf8_of(char32_t character) {
  std::string text;
  append_utf8(text, character);
  return text;
}

/// The statement that returns an encoding's tables.
std::string tables_of(Encoding encoding) {
  Converter& reader = Converter::get(encoding, Encoding::Utf8);
  Converter& writer = Converter::get(Encoding::Utf8, encoding);
  std::vector<CodeRun> both_ways, only_read, only_written;
  std::vector<bool> written(kCharacterCount);
  for (std::uint32_t code = 0; code < (encoding == Encoding::Gb18030 ? kCodeCount : kFourByteCodes); ++code) {
    const std::string text = reader.convert_character(code_bytes(code));
    const Character character = first_character(text);
    if (text.empty() || character.length < text.size()) continue;
    const bool returns = writer.convert_character(text) == code_bytes(code);
    add(returns ? both_ways : only_read, code, character.code);
    if (returns) written[character.code] = true;
  }
  for (char32_t character = 0; character < kCharacterCount; ++character) {
    const std::string bytes = written[character] ? "" : writer.convert_character(utf8_of(character));
    std::uint32_t code = 0;
    for (const char byte : bytes) code = code << 8 | std::uint8_t(byte);
    if (bytes.size() == 1 || bytes.size() == 2) add(only_written, code, character);
  }

  std::string arrays;
  int number = 0;
  for (const auto* runs : {&both_ways, &only_read, &only_written}) {
    arrays += fmt::format("static constexpr std::array<CodeRun, {}> kRuns{} = {{{{\n", runs->size(), ++number);
    for (const CodeRun& run : *runs) arrays += fmt::format("{{{},{},{}}},\n", run.code, int(run.character), run.length);
    arrays += "}};\n";
  }
  return arrays + "static constexpr CodePageTables kTables{kRuns1, kRuns2, kRuns3};\nreturn kTables;\n";
}

}  // namespace
}  // namespace chuhe

int main(int argc, char** argv) {
  using enum chuhe::Encoding;
  if (argc != 2) {
    std::fputs("the argument is OUTPUT\n", stderr);
    return 1;
  }
  std::ofstream source(argv[1]);
  source << "#include <array>\n#include \"common/text/code_page.h\"\n"
            "const chuhe::CodePageTables& chuhe::code_page_tables(Encoding encoding) {\n";
  for (const chuhe::Encoding encoding : {Gbk, Gb18030, Big5, Big5Hkscs})
    source << "if (int(encoding) == " << int(encoding) << ") {\n" << chuhe::tables_of(encoding) << "}\n";
  source << chuhe::tables_of(Windows1252) << "}\n" << std::flush;
  return source ? 0 : 1;
}
