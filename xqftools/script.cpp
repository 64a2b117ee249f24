#include "xqftools/script.h"

#include <algorithm>
#include <memory>
#include <unordered_map>

#include <opencc.h>

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/notation/characters.h"
#include "common/system/paths.h"

namespace chuhe::xqftools {
namespace {

/// Decides whether to take OpenCC's conversion of a character, or to keep the original.
class CharacterChoice {
 public:
  CharacterChoice(Script script, Encoding encoding) : script_(script), encoding_(encoding) {}

  char32_t operator()(char32_t given, char32_t converted, bool in_name) {
    // Red's own forms of the horse and the chariot. Their simplified forms are in no common use, and Big5 lacks 俥.
    const bool simplified = script_ == Script::Simplified;
    if (given == U'傌' || given == U'㐷') return simplified ? U'马' : U'傌';
    if (given == U'俥' || given == U'伡') return simplified ? U'车' : encoding_ == Encoding::Big5 ? U'車' : U'俥';
    // Both scripts have these, and a name keeps them: 于 is a surname, and 於 is a preposition.
    constexpr std::u32string_view kSameInNames = U"于余范涂郁岳朴游征";
    if (given == converted || (in_name && !simplified && kSameInNames.find(given) != kSameInNames.npos)) return given;
    return commonness(converted) < commonness(given) ? given : converted;
  }

 private:
  /// 2 if the script's own code page has the character, 1 if only the other one does, and else 0.
  int commonness(char32_t code) {
    const auto [known, is_new] = commonness_.try_emplace(code);
    if (is_new) {
      std::string text;
      append_utf8(text, code);
      const bool simplified = script_ == Script::Simplified;
      known->second = is_in_code_page(text, simplified ? Encoding::Gbk : Encoding::Big5)   ? 2
                      : is_in_code_page(text, simplified ? Encoding::Big5 : Encoding::Gbk) ? 1
                                                                                           : 0;
    }
    return known->second;
  }

  Script script_;
  Encoding encoding_;
  std::unordered_map<char32_t, int> commonness_;
};

bool names_player(std::string_view line) {
  constexpr std::string_view kStarts[] = {"[Red ", "[Black ", "[White ", "[DhtmlXQ_red", "[DhtmlXQ_black"};
  return std::ranges::any_of(kStarts, [&](std::string_view start) { return trim(line).starts_with(start); });
}

/// OpenCC's conversions give one character for each, so the two lines can be walked side by side.
void append_line(std::string& text, std::string_view given, std::string_view converted, CharacterChoice& choose) {
  const bool in_name = names_player(given);
  while (!converted.empty()) {
    const Character from = first_character(given);
    const Character to = first_character(converted);
    append_utf8(text, choose(from.code, to.code, in_name));
    given.remove_prefix(from.length);
    converted.remove_prefix(to.length);
  }
}

}  // namespace

Result<std::string> to_script(std::string_view text, Script script, Encoding encoding) {
  // OpenCC's own traditional forms include 爲 and 羣. Taiwan's are the ones that Big5 has.
  const char* table = script == Script::Simplified ? "t2s.json" : "s2tw.json";
  const opencc_t handle = opencc_open(kOnWindows ? beside_program(std::string("opencc/") + table).c_str() : table);
  if (reinterpret_cast<std::intptr_t>(handle) == -1) return fail("OpenCC cannot load {}: {}", table, opencc_error());
  const std::unique_ptr<void, decltype(&opencc_close)> converter(handle, opencc_close);
  CharacterChoice choose(script, encoding);
  std::string converted;
  while (!text.empty()) {
    // OpenCC stops at a NUL, and slows down on long text, so it gets a line at a time.
    const std::string_view line = text.substr(0, text.find_first_of(std::string_view("\n\r\0", 3)));
    const std::unique_ptr<char, decltype(&opencc_convert_utf8_free)> result(
        opencc_convert_utf8(handle, line.data(), line.size()), opencc_convert_utf8_free);
    if (!result) return fail("OpenCC: {}", opencc_error());
    append_line(converted, line, result.get(), choose);
    converted += text.substr(line.size(), 1);
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  return converted;
}

}  // namespace chuhe::xqftools
