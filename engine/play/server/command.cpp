#include "engine/play/server/command.h"

#include <thread>

#include "common/cli/engine_options.h"
#include "common/cli/output.h"
#include "common/cli/shared_options.h"
#include "common/core/strings.h"
#include "common/system/host.h"
#include "common/system/interrupt.h"
#include "common/web/options.h"
#include "engine/nets/default_book.h"
#include "engine/play/server/child_engine.h"
#include "engine/play/server/routes.h"
#include "engine/play/session/engine_thread.h"

namespace chuhe::web_play {
namespace {

/// A fixed port lets the browser remember the page's settings.
constexpr int kDefaultPort = 9010;

template <Game G>
Result<> load_book(PlayConfig& config, const std::string& path) {
  return book::Book<G>::load(path).map(
      [&](const book::Book<G>& book) { std::get<book::Book<G>>(config.books) = book; });
}

Result<PlayConfig> read_config(cli::Arguments& arguments, GameKind game) {
  PlayConfig config;
  std::get<Xiangqi::Rules>(config.rules).set =
      arguments.get("rules", xiangqi::parse_rule_set).value_or(xiangqi::RuleSet::Asian);
  std::get<book::Book<Xiangqi>>(config.books) = engine::default_book<Xiangqi>();
  const client::EngineSettings settings = cli::get_engine(arguments);
  if (arguments.fault()) return fail(*arguments.fault());
  if (const std::optional<std::string> path = arguments.value("book")) {
    const Result<> loaded = with_game(game, [&]<Game G>() { return load_book<G>(config, *path); });
    if (!loaded) return fail(loaded.error());
  }
  return use_child_engine(config, settings, game).map([&] { return config; });
}

Result<> open_file(SharedState& shared, const std::string& path) {
  const Result<std::string> bytes = read_input(path, kLargestUpload);
  return bytes.and_then([&](const std::string& text) { return shared.open(text, path); })
      .map([](const OpenedFile& opened) {
        for (const std::string& fault : opened.faults) cli::print_message(fault);
      });
}

Result<int> run(cli::Arguments& arguments) {
  const GameKind game = cli::get_game(arguments);
  web::ServerOptions options =
      web::get_server_options(arguments, {.port = kDefaultPort, .max_body_bytes = kLargestUpload});
  if (arguments.operands().size() > 1) arguments.refuse("give one file at most");
  Result<PlayConfig> config = read_config(arguments, game);
  if (!config) return fail(config.error());

  SharedState shared(std::move(*config));
  const AnyRecord empty = with_game(game, []<Game G>() { return AnyRecord(Record<G>()); });
  const Result<> ready =
      arguments.operands().empty() ? shared.play(empty, {}, "Player") : open_file(shared, arguments.operands()[0]);
  if (!ready) return fail(ready.error());
  Result<web::Server> server = web::Server::start(make_site(shared), options);
  if (!server && !arguments.has("port")) {
    options.port = 0;
    server = web::Server::start(make_site(shared), options);
  }
  if (!server) return fail(server.error());
  if (const Result<> said = cli::write_output("-", server->url() + '\n'); !said) return fail(said.error());
  cli::print_message("The board is at this address until you press Ctrl-C.");
  if (arguments.has("open")) open_browser(server->url());

  std::thread engine_thread(run_engine_thread, std::ref(shared));
  wait_for_interrupt();
  shared.close();
  engine_thread.join();
  return kExitDone;
}

}  // namespace

cli::Command command() {
  return {.name = "chuhe-play",
          .summary = "Play, study and review games on a board in the browser.",
          .operands = "[FILE]",
          .description =
              "Prints the board's address, and serves it until it is interrupted. FILE is a record to open, in any "
              "format that xqftools reads. The page needs no network.",
          .options = {cli::kEngineOption,
                      {"port", "N", "the page's port; 0 takes any free one (default: 9010 if it is free)"},
                      web::kListenOption,
                      {"open", "", "open the board in the default browser"},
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
