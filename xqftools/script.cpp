#include "xqftools/script.h"

#include <algorithm>

#include <opencc.h>

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/notation/scanning.h"
#include "common/system/paths.h"

namespace chuhe::xqftools {
namespace {

/// Records repeat a few thousand moves and names without end, and OpenCC is slow, so its answers are kept.
constexpr std::size_t kLongestKnownRun = 64;  // bytes
constexpr std::size_t kMostKnownRuns = 1 << 15;

bool names_player(std::string_view line) {
  constexpr std::string_view kStarts[] = {"[Red ", "[Black ", "[White ", "[DhtmlXQ_red", "[DhtmlXQ_black"};
  line = trim(line);
  return std::ranges::any_of(kStarts, [&](std::string_view start) { return line.starts_with(start); });
}

/// Takes the bytes at the front that are all ASCII, or all beyond it.
std::string_view take_run(std::string_view& text, bool ascii) {
  const auto end = std::ranges::find_if(text, [&](char c) { return (std::uint8_t(c) < 0x80) != ascii; });
  const std::string_view run(text.begin(), end);
  text.remove_prefix(run.size());
  return run;
}

}  // namespace

Result<ScriptConverter> ScriptConverter::open(Script script, Encoding encoding) {
  // OpenCC's own traditional forms include 爲 and 羣. Taiwan's are the ones that Big5 has.
  const char* table = script == Script::Simplified ? "t2s.json" : "s2tw.json";
  const opencc_t handle = opencc_open(kOnWindows ? beside_program(std::string("opencc/") + table).c_str() : table);
  if (reinterpret_cast<std::intptr_t>(handle) == -1) return fail("OpenCC cannot load {}: {}", table, opencc_error());
  return ScriptConverter(Handle(handle, opencc_close), script, encoding);
}

Result<std::string> ScriptConverter::convert(std::string_view text) {
  std::string converted;
  converted.reserve(text.size());
  while (!text.empty()) {
    std::string_view line = text.substr(0, first_line(text).size() + 1);
    text.remove_prefix(line.size());
    const bool in_name = names_player(line);
    // No phrase of OpenCC's has an ASCII character, so the runs between them can be converted apart.
    for (converted += take_run(line, true); !line.empty(); converted += take_run(line, true))
      if (const Result<> done = append_run(converted, take_run(line, false), in_name); !done) return fail(done.error());
  }
  return converted;
}

Result<> ScriptConverter::append_run(std::string& text, std::string_view run, bool in_name) {
  auto& known_runs = known_runs_[in_name ? 1 : 0];
  std::string key(run);
  if (const auto known = known_runs.find(key); known != known_runs.end()) {
    text += known->second;
    return {};
  }
  const std::unique_ptr<char, decltype(&opencc_convert_utf8_free)> result(
      opencc_convert_utf8(handle_.get(), key.c_str(), key.size()), opencc_convert_utf8_free);
  if (!result) return fail("OpenCC: {}", opencc_error());
  const std::size_t start = text.size();
  // OpenCC's conversions give one character for each, so the two can be walked side by side.
  for (std::string_view converted = result.get(); !converted.empty();) {
    const Character from = first_character(run);
    const Character to = first_character(converted);
    append_utf8(text, choose(from.code, to.code, in_name));
    run.remove_prefix(from.length);
    converted.remove_prefix(to.length);
  }
  if (known_runs.size() == kMostKnownRuns) known_runs.clear();
  if (key.size() <= kLongestKnownRun) known_runs.emplace(std::move(key), text.substr(start));
  return {};
}

/// Decides whether to take OpenCC's conversion of a character, or to keep the original.
char32_t ScriptConverter::choose(char32_t given, char32_t converted, bool in_name) {
  // Red's own forms of the horse and the chariot. Their simplified forms are in no common use, and Big5 lacks 俥.
  const bool simplified = script_ == Script::Simplified;
  if (given == U'傌' || given == U'㐷') return simplified ? U'马' : U'傌';
  if (given == U'俥' || given == U'伡') return simplified ? U'车' : encoding_ == Encoding::Big5 ? U'車' : U'俥';
  // Both scripts have these, and a name keeps them: 于 is a surname, and 於 is a preposition.
  constexpr std::u32string_view kSameInNames = U"于余范涂郁岳朴游征";
  if (given == converted || (in_name && !simplified && kSameInNames.find(given) != kSameInNames.npos)) return given;
  return commonness(converted) < commonness(given) ? given : converted;
}

/// 2 if the script's own code page has the character, 1 if only the other one does, and else 0.
int ScriptConverter::commonness(char32_t code) {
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

}  // namespace chuhe::xqftools
