#include "engine/play/server/command.h"

#include <thread>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/cli/engine_options.h"
#include "common/cli/output.h"
#include "common/cli/shared_options.h"
#include "common/core/strings.h"
#include "common/web/options.h"
#include "engine/nets/default_book.h"
#include "engine/play/server/routes.h"
#include "engine/play/session/thinker.h"

namespace chuhe::web_play {
namespace {

/// A fixed port lets the browser remember the page's settings.
constexpr int kUsualPort = 9010;

template <Game G>
Result<> load_book(Equipment& equipment, const std::string& path) {
  return book::Book<G>::load(path).map(
      [&](const book::Book<G>& book) { std::get<book::Book<G>>(equipment.books) = book; });
}

Result<Equipment> equip(cli::Arguments& arguments, std::string_view game) {
  Equipment equipment;
  std::get<Xiangqi::Rules>(equipment.rules).set =
      arguments.get("rules", xiangqi::parse_rule_set).value_or(xiangqi::RuleSet::Asian);
  std::get<book::Book<Xiangqi>>(equipment.books) = engine::default_book<Xiangqi>();
  equipment.engine = cli::get_engine(arguments);
  if (arguments.fault()) return fail(*arguments.fault());
  if (const std::optional<std::string> path = arguments.value("book")) {
    const Result<> loaded = (game == Chess::kName ? load_book<Chess> : load_book<Xiangqi>)(equipment, *path);
    if (!loaded) return fail(loaded.error());
  }
  return meet_engine(equipment, game).map([&] { return equipment; });
}

Result<> open_file(Desk& desk, const std::string& path) {
  const Result<std::string> bytes = read_input(path, kLargestUpload);
  return bytes.and_then([&](const std::string& text) { return desk.open(text, path); }).map([](const Opened& opened) {
    for (const std::string& fault : opened.faults) cli::print_message(fault);
  });
}

/// The shell leaves the browser running apart from us, so that Ctrl-C here does not close it.
void open_browser(const std::string& url) {
  std::array<std::string, 4> words = {"sh", "-c", R"(setsid xdg-open "$0" </dev/null >/dev/null 2>&1 &)", url};
  std::array<char*, 5> pointers = {words[0].data(), words[1].data(), words[2].data(), words[3].data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  pid_t shell = 0;
  if (posix_spawnp(&shell, "sh", &actions, nullptr, pointers.data(), environ) == 0) waitpid(shell, nullptr, 0);
  posix_spawn_file_actions_destroy(&actions);
}

Result<int> run(cli::Arguments& arguments) {
  const std::string_view game = to_string(cli::get_game(arguments));
  web::ServerOptions options =
      web::get_server_options(arguments, {.port = kUsualPort, .max_body_bytes = kLargestUpload});
  if (arguments.operands().size() > 1) arguments.refuse("give one file at most");
  Result<Equipment> equipment = equip(arguments, game);
  if (!equipment) return fail(equipment.error());

  Desk desk(std::move(*equipment));
  const AnyRecord empty = game == Chess::kName ? AnyRecord(Record<Chess>()) : Record<Xiangqi>();
  const Result<> ready =
      arguments.operands().empty() ? desk.play(empty, {}, "Player") : open_file(desk, arguments.operands()[0]);
  if (!ready) return fail(ready.error());
  Result<web::Server> server = web::Server::start(make_site(desk), options);
  if (!server && !arguments.has("port")) {
    options.port = 0;
    server = web::Server::start(make_site(desk), options);
  }
  if (!server) return fail(server.error());
  if (const Result<> said = cli::write_output("-", server->url() + '\n'); !said) return fail(said.error());
  cli::print_message("The board is at this address until you press Ctrl-C.");
  if (arguments.has("open")) open_browser(server->url());

  std::thread thinker(think, std::ref(desk));
  web::wait_for_interrupt();
  desk.close();
  thinker.join();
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
                      {"port", "N", "0 takes any free port (default: 9010 if it is free)"},
                      web::kListenOption,
                      {"open", "", "open the board in the default browser"},
                      {"book", "FILE", "the book whose moves are listed (default: Chuhe's own)"},
                      {"rules", "RULES", "of repetition: asian (default), computer or eleeye"},
                      {"game", "GAME", "the first game on the board: xiangqi (default) or chess"}},
          .examples = {{"chuhe-play --open", "Play against Chuhe."},
                       {"chuhe-play --open --game chess", "Play chess against it."},
                       {"chuhe-play game.xqf --engine option.Threads=4", "Study a game, with four threads to analyse."},
                       {"chuhe-play --listen 0.0.0.0", "Play from a phone on the same network."}},
          .run = run};
}

}  // namespace chuhe::web_play
