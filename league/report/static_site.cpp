#include "league/report/static_site.h"

#include <filesystem>

#include "common/cli/output.h"
#include "common/core/checksum.h"
#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/web/words.h"
#include "league/report/json.h"
#include "league/report/site.h"

namespace chuhe::league {
namespace {

/// A page from a folder may load a script beside it, but not fetch JSON.
constexpr std::string_view kFolderPolicy =
    "default-src 'none'; script-src 'self' file: data: 'unsafe-inline'; style-src data:; img-src data:";
constexpr std::string_view kGamesFileStart = "document.currentScript.leagueGames = ";
/// Every report's page has this in its import map.
constexpr std::string_view kPageMark = "\"chuhe/league/page/main.js\"";
/// Version 0.1 wrote a whole page for every 500 games. Those pages lack this.
constexpr std::string_view kFilterMark = "\"chuhe/league/page/filter.js\"";

/// The parts of the JSON that the page is saved with, without their brackets.
struct SavedLists {
  std::string index;  ///< a row for every game
  std::string games;  ///< those of the first file
  std::string files;  ///< the addresses of the others
};

Result<> save_index_page(const Standings& standings, const SavedLists& lists, const std::string& path) {
  const web::Assets assets = embedded::league_assets();
  const std::string data =
      fmt::format(R"({{"words":{},"report":{},"notes":{},"index":[{}],"games":[{}],"files":[{}],"games_per_file":{}}})",
                  web::words_json(assets), json_report(standings), json_notes(standings), lists.index, lists.games,
                  lists.files, kGamesPerFile);
  return web::standalone_page(assets, kHomePage, data, lists.files.empty() ? web::kStandalonePolicy : kFolderPolicy)
      .and_then([&](const std::string& html) { return cli::write_output(path, html); });
}

Result<> add_saved_game(Store& store, PlayedGame& game, std::string& index, std::string& games) {
  return store.load_moves(game)
      .and_then([&] { return append_json(games, json_game(store.settings(), game)); })
      .and_then([&] { return append_json(index, json_index_row(game)); });
}

/// What a file in a report's folder is, going by its start.
enum class Content : std::uint8_t { Nothing, Games, Page, OldPage, Foreign };

Content content_of(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return Content::Nothing;
  const Result<FileHandle> file = open_file(path, "rb");
  if (!file) return Content::Foreign;
  std::string start(1 << 20, '\0');
  start.resize(std::fread(start.data(), 1, start.size(), file->get()));
  if (start.empty()) return Content::Nothing;
  if (start.starts_with(kGamesFileStart)) return Content::Games;
  if (start.find(kPageMark) == std::string::npos) return Content::Foreign;
  return start.find(kFilterMark) == std::string::npos ? Content::OldPage : Content::Page;
}

/// The name of a report's file, from 1.
std::string report_file_name(std::int64_t number, std::string_view extension = ".js") {
  return number == 1 ? "index.html" : fmt::format("games-{}{}", number, extension);
}

/// The user named the folder, and not the files in it.
Result<> check_nothing_is_overwritten(const std::string& folder, std::int64_t games) {
  for (std::int64_t number = 1; number <= (games - 1) / kGamesPerFile + 1; ++number)
    if (const std::string path = folder + '/' + report_file_name(number); content_of(path) == Content::Foreign)
      return fail("{}: it is not part of a report, and would be overwritten; give -o another folder", printable(path));
  return {};
}

/// A report numbers its files without a gap, so a page that was saved as `games-2030.html` is not one of them.
Result<> remove_stale_files(const std::string& folder, std::int64_t first, std::string_view extension, Content stale) {
  for (std::int64_t number = first;; ++number) {
    const std::string path = folder + '/' + report_file_name(number, extension);
    if (content_of(path) != stale) return {};
    std::error_code error;
    std::filesystem::remove(path, error);
    if (error) return fail("{}: {}", printable(path), translate(error.message()));
  }
}

}  // namespace

Result<> write_single_page(Store& store, const Standings& standings, const std::string& path) {
  SavedLists lists;
  const auto add = [&](PlayedGame& game) { return add_saved_game(store, game, lists.index, lists.games); };
  return store.for_each_game(add, {}, 0, kGamesPerFile).and_then([&] {
    return save_index_page(standings, lists, path);
  });
}

Result<> write_page_folder(Store& store, const Standings& standings, const std::string& folder) {
  SavedLists lists;
  std::int64_t last_file = 1;
  std::string later_games;
  const auto flush = [&]() -> Result<> {
    if (later_games.empty()) return {};
    const std::string name = report_file_name(++last_file);
    const std::string script = fmt::format("{}[{}];\n", kGamesFileStart, std::exchange(later_games, ""));
    // The checksum keeps a browser from using its copy of an older report's file.
    return append_json(lists.files, fmt::format("\"{}?{}\"", name, crc32(script))).and_then([&] {
      return cli::write_output(folder + '/' + name, script);
    });
  };
  std::int64_t count = 0;
  const auto add = [&](PlayedGame& game) {
    return add_saved_game(store, game, lists.index, count < kGamesPerFile ? lists.games : later_games).and_then([&] {
      return ++count % kGamesPerFile == 0 ? flush() : Result<>();
    });
  };
  return check_nothing_is_overwritten(folder, standings.games())
      .and_then([&] { return store.for_each_game(add); })
      .and_then(flush)
      .and_then([&] { return save_index_page(standings, lists, folder + '/' + report_file_name(1)); })
      .and_then([&] { return remove_stale_files(folder, last_file + 1, ".js", Content::Games); })
      .and_then([&] { return remove_stale_files(folder, 2, ".html", Content::OldPage); });
}

}  // namespace chuhe::league
