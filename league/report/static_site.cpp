#include "league/report/static_site.h"

#include <filesystem>
#include <set>

#include "common/cli/output.h"
#include "common/core/checksum.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/system/paths.h"
#include "common/web/words.h"
#include "league/report/json.h"
#include "league/report/site.h"

namespace chuhe::league {
namespace {

/// A page from a folder may load a script beside it, but not fetch JSON.
constexpr std::string_view kFolderPolicy =
    "default-src 'none'; script-src 'self' file: data: 'unsafe-inline'; style-src data:; img-src data:";
constexpr std::string_view kGamesFileStart = "document.currentScript.leagueGames = ";
/// Version 0.1 wrote a whole page for every 500 games, each of which has this in its import map.
constexpr std::string_view kOldPageMark = "\"chuhe/league/page/main.js\"";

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

/// Only what a report wrote is recognised, by its name and by its start.
bool is_games_file(const std::filesystem::path& path) {
  const std::string stem = path_text(path.stem());
  const bool is_script = path.extension() == ".js";
  if (!stem.starts_with("games-") || !parse_integer(stem.substr(6), 2, kMostGames)) return false;
  if (!is_script && path.extension() != ".html") return false;
  const Result<FileHandle> file = open_file(path_text(path), "rb");
  if (!file) return false;
  std::string start(1 << 20, '\0');
  start.resize(std::fread(start.data(), 1, start.size(), file->get()));
  return is_script ? start.starts_with(kGamesFileStart) : start.find(kOldPageMark) != std::string::npos;
}

Result<> remove_stale_files(const std::string& folder, const std::set<std::string>& kept) {
  std::error_code error;
  std::vector<std::filesystem::path> stale;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error))
    if (!kept.contains(path_text(entry.path().filename())) && entry.is_regular_file() && is_games_file(entry.path()))
      stale.push_back(entry.path());
  for (const std::filesystem::path& path : stale)
    if (std::filesystem::remove(path, error); error)
      return fail("{}: {}", printable(path_text(path)), translate(error.message()));
  return {};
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
  std::set<std::string> written;
  std::string later_games;
  const auto flush = [&]() -> Result<> {
    if (later_games.empty()) return {};
    const std::string name = *written.insert(fmt::format("games-{}.js", written.size() + 2)).first;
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
  return store.for_each_game(add)
      .and_then(flush)
      .and_then([&] { return save_index_page(standings, lists, folder + "/index.html"); })
      .and_then([&] { return remove_stale_files(folder, written); });
}

}  // namespace chuhe::league
