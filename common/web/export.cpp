#include "common/web/export.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/core/utf8.h"
#include "common/record/formats/cbl.h"
#include "common/record/title.h"
#include "common/web/game_page.h"
#include "common/web/zip.h"

namespace chuhe::web {
namespace {

/// The first few messages of a kind, and how many more there were.
class FirstMessages {
 public:
  void add(std::size_t game, std::size_t games, const std::string& message) {
    constexpr std::size_t kShown = 5;
    if (++count_ <= kShown) shown_.push_back(games == 1 ? message : tr("game {}: {}", game, message));
  }
  const std::vector<std::string>& shown() const { return shown_; }
  std::size_t count() const { return count_; }
  std::size_t unshown() const { return count_ - shown_.size(); }

 private:
  std::vector<std::string> shown_;
  std::size_t count_ = 0;
};

/// Windows takes these for devices, whatever extension follows.
bool is_device_name(std::string_view stem) {
  const std::string name = to_lower(trim(stem.substr(0, stem.find('.'))));
  if (name.size() == 4 && is_digit(name[3])) return name.starts_with("com") || name.starts_with("lpt");
  return name == "con" || name == "prn" || name == "aux" || name == "nul";
}

bool suits_file_name(Character c) {
  if (c.code < 0x80)
    return c.code >= ' ' && std::string_view("<>:\"/\\|?*\x7F").find(char(c.code)) == std::string::npos;
  const bool turns_text = (c.code >= 0x202A && c.code <= 0x202E) || (c.code >= 0x2066 && c.code <= 0x2069);
  return c.code >= 0xA0 && !turns_text && !c.stray();
}

}  // namespace

std::string file_stem(const AnyRecord& record) {
  constexpr std::size_t kLongestStem = 120;  // bytes, of the 255 that file systems allow
  const std::string title = title_of(record);
  std::string stem;
  for (std::string_view rest = title; !rest.empty() && stem.size() < kLongestStem;) {
    const Character c = first_character(rest);
    if (suits_file_name(c) && c.code != ' ')
      stem += rest.substr(0, c.length);
    else if (!stem.ends_with(' '))
      stem += ' ';
    rest.remove_prefix(c.length);
  }
  stem.erase(stem.find_last_not_of(".- ") + 1);
  stem.erase(0, stem.find_first_not_of(".- "));
  if (stem.empty()) return "game";
  return is_device_name(stem) ? '_' + stem : stem;
}

Result<ExportedFile> export_games(std::span<const AnyRecord* const> games, std::string_view format, Notation notation,
                                  std::string_view language) {
  const Result<OutputFormat> output = parse_output_format(format);
  if (!output) return fail(output.error());
  if (games.empty()) return fail("there is no game to save");
  const WriteOptions options{.format = *output, .notation = notation};
  const bool zipped = games.size() > 1 && !options.holds_many_games();
  const std::size_t digits = std::to_string(games.size()).size();

  ExportedFile file{.extension = std::string(zipped ? ".zip" : extension_of(*output))};
  if (*output == OutputFormat::Html) file.bytes = game_page_head(parse_language(language).value_or(Language::English));
  ZipWriter zip;
  CblWriter library(title_of(*games[0]));
  FirstMessages refusals;
  FirstMessages losses;
  for (std::size_t number = 1; number <= games.size(); ++number) {
    const AnyRecord& game = *games[number - 1];
    Result<WrittenRecord> written = write_game(game, options, {.index = number});
    if (!written) {
      refusals.add(number, games.size(), written.error().message);
      continue;
    }
    for (const FormatLoss& loss : written->losses) losses.add(number, games.size(), loss.message);
    if (*output == OutputFormat::Cbl) {
      const auto lost = library.add(std::get<Record<Xiangqi>>(game).tags, std::move(written->bytes));
      if (!lost) return fail(lost.error());
      for (const FormatLoss& loss : *lost) losses.add(number, games.size(), loss.message);
      continue;
    }
    if (!zipped) {
      file.bytes += written->bytes;
      continue;
    }
    const std::string name = fmt::format("{:0{}} {}{}", number, digits, file_stem(game), extension_of(*output));
    if (const Result<> added = zip.add(name, written->bytes); !added) return fail(added.error());
  }
  if (refusals.count() == games.size()) return fail(Error{refusals.shown().front()});
  if (zipped) file.bytes = std::move(zip).finish();
  if (*output == OutputFormat::Cbl) file.bytes = library.bytes();

  file.warnings = refusals.shown();
  if (refusals.count() > 0) file.warnings.push_back(tr("games left out: {} of {}", refusals.count(), games.size()));
  file.warnings.insert(file.warnings.end(), losses.shown().begin(), losses.shown().end());
  if (losses.unshown() > 0) file.warnings.push_back(tr("further warnings: {}", losses.unshown()));
  return file;
}

}  // namespace chuhe::web
