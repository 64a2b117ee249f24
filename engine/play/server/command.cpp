#include "engine/play/server/command.h"

#include "common/cli/engine_options.h"
#include "common/cli/output.h"
#include "common/cli/shared_options.h"
#include "common/collection/database/game_database.h"
#include "common/core/strings.h"
#include "common/system/host.h"
#include "common/system/interrupt.h"
#include "common/web/options.h"
#include "engine/nets/default_book.h"
#include "engine/play/server/child_engine.h"
#include "engine/play/server/database_games.h"
#include "engine/play/server/folder_store.h"
#include "engine/play/server/routes.h"

namespace chuhe::web_play {
namespace {

/// A fixed port lets the browser remember the page's settings.
constexpr int kDefaultPort = 9010;

template <Game G>
Result<> load_book(PlayConfig& config, const std::string& path) {
  return book::Book<G>::load(path).map(
      [&](const book::Book<G>& book) { std::get<book::Book<G>>(config.books) = book; });
}

Result<> open_file(Tabs& tabs, const std::string& path) {
  return read_input(path, kLargestUpload)
      .and_then([&](const std::string& bytes) { return tabs.open_for_first_page(path, bytes); })
      .map([](const std::vector<std::string>& warnings) { std::ranges::for_each(warnings, cli::print_message); });
}

Result<int> serve(Tabs& tabs, const Store& store, web::ServerOptions options, const cli::Arguments& arguments) {
  Result<web::Server> server = web::Server::start(make_site(tabs), options);
  if (!server && !arguments.has("port")) {
    options.port = 0;
    server = web::Server::start(make_site(tabs), options);
  }
  if (!server) return fail(server.error());
  if (const Result<> said = cli::write_output("-", server->url() + '\n'); !said) return fail(said.error());
  cli::print_message(
      tr("The board is at this address until you press Ctrl-C. Your games are saved in {}", printable(store.place())));
  if (arguments.has("open")) open_browser(server->url());
  wait_for_interrupt();
  tabs.close();
  return kExitDone;
}

Result<int> run(cli::Arguments& arguments) {
  PlayConfig config{.first_game = cli::get_game(arguments)};
  std::get<Xiangqi::Rules>(config.rules).set =
      arguments.get("rules", xiangqi::parse_rule_set).value_or(xiangqi::RuleSet::Asian);
  std::get<book::Book<Xiangqi>>(config.books) = engine::default_book<Xiangqi>();
  const client::EngineSettings settings = cli::get_engine(arguments);
  const web::ServerOptions options =
      web::get_server_options(arguments, {.port = kDefaultPort, .max_body_bytes = kLargestUpload});
  const std::string folder = arguments.value("games").value_or(user_data_folder() + "/chuhe/games");
  if (folder.empty()) arguments.refuse(tr("--games: the folder's name is empty"));
  std::vector<std::string> files;
  std::vector<std::string> databases;
  for (const std::string& path : arguments.operands())
    (collection::GameDatabase::is_at(path) ? databases : files).push_back(path);
  if (files.size() > 1 || databases.size() > 1) arguments.refuse(tr("give one file at most, and one database at most"));
  if (arguments.fault()) return fail(*arguments.fault());

  if (const std::optional<std::string> path = arguments.value("book")) {
    const Result<> loaded = with_game(config.first_game, [&]<Game G>() { return load_book<G>(config, *path); });
    if (!loaded) return fail(loaded.error());
  }
  if (!databases.empty()) {
    const auto database = open_database_games(databases[0]);
    if (!database) return fail(database.error());
    config.database = *database;
  }
  Result<EngineConfig> engine = use_child_engine(config, settings);
  if (!engine) return fail(engine.error());
  FolderStore store(folder);
  Tabs tabs(std::move(config), std::move(*engine), store);
  const Result<> opened = files.empty() ? Result<>() : open_file(tabs, files[0]);
  return opened.and_then([&] { return serve(tabs, store, options, arguments); });
}

}  // namespace

cli::Command command() {
  return {.name = "chuhe-play",
          .summary = "Play, study and review games on a board in the browser.",
          .operands = "[FILE] [DATABASE]",
          .description =
              "Prints the board's address, and serves it until it is interrupted. FILE is a record to open, in any "
              "format that xqftools reads. DATABASE, made by 'xqftools index', can be searched and explored. Games are "
              "saved as they change, and the next run goes on where you were. "
              "The page needs no network.",
          .options = {cli::kEngineOption,
                      {"port", "N", "the page's port; 0 takes any free one (default: 9010 if it is free)"},
                      web::kListenOption,
                      {"open", "", "open the board in the default browser"},
                      {"games", "FOLDER", "where your games are saved (default: ~/.local/share/chuhe/games)"},
                      {"book", "FILE", "the book whose moves are listed (default: Chuhe's own)"},
                      {"rules", "RULES", "the repetition rules: asian (default), computer or eleeye"},
                      {"game", "GAME", "the first game on the board: xiangqi (default) or chess"}},
          .examples = {{"chuhe-play --open", "Play against Chuhe."},
                       {"chuhe-play --open --game chess", "Play chess against it."},
                       {"chuhe-play game.xqf --engine option.Threads=4", "Study a game, with four threads to analyse."},
                       {"chuhe-play --listen 0.0.0.0", "Play from a phone on the same network."}},
          .run = run};
}

}  // namespace chuhe::web_play
