#include "league/cli/session.h"

#include <set>

#include "common/cli/output.h"
#include "common/cli/output_name.h"
#include "common/cli/progress.h"
#include "common/core/strings.h"
#include "common/system/interrupt.h"
#include "league/cli/commands.h"
#include "league/event/engine_check.h"
#include "league/event/event_queue.h"
#include "league/report/report.h"

namespace chuhe::league {
namespace {

constexpr int kMostFaultMessages = 50;
constexpr std::chrono::seconds kStatusInterval{30};
/// How long a page that may have been closed can hold up the exit.
constexpr std::chrono::seconds kPagePatience{15};

/// Prints the usual report when play has ended.
class FinalReporter final : public EventReporter {
 public:
  explicit FinalReporter(Store& store) : store_(store) {}

  Result<> end() override {
    return store_.standings().and_then([](Standings standings) {
      standings.skip_missing_pairs();
      return cli::write_output("-", text_report(standings));
    });
  }

 private:
  Store& store_;
};

/// Prints progress, faults and warnings on the standard error as the games end.
class ProgressMessages {
 public:
  ProgressMessages(bool verbose, bool quiet) : verbose_(verbose), quiet_(quiet), progress_(!quiet) {}

  void add(const PlayedGame& game, const Standings& standings) {
    const bool faulty = is_fault(game.ending.termination) && !quiet_ && ++faults_ <= kMostFaultMessages;
    if (verbose_ || faulty) progress_.message(describe(game, standings.settings()));
    if (faulty && faults_ == kMostFaultMessages && !verbose_) progress_.message(tr("Further faults are only counted."));
    check_node_limits(game, standings.settings());
    progress_.update([&] { return status_line(standings); });
    if (quiet_ || now() < status_due_) return;
    status_due_ = now() + kStatusInterval;
    progress_.message(status_line(standings));
  }

 private:
  void check_node_limits(const PlayedGame& game, const Settings& settings) {
    const std::string& fen = settings.openings[game.pairing.opening].fen;
    Color mover = fen.find(" b ") == std::string::npos ? Color::White : Color::Black;
    for (const PlayedMove& move : game.moves) {
      const int player = game.pairing.players[std::exchange(mover, ~mover)];
      const std::optional<std::int64_t>& limit = settings.players[player].nodes;
      if (limit && move.nodes > 4 * *limit + 10'000 && warned_.insert(player).second)
        progress_.message(tr("warning: {} does not keep to nodes={}: it searched {} in game {}",
                             settings.name_of(player), *limit, *move.nodes, game.pairing.number + 1));
    }
  }

  std::set<int> warned_;
  bool verbose_;
  bool quiet_;
  cli::Progress progress_;
  std::int64_t faults_ = 0;
  TimePoint status_due_ = now() + kStatusInterval;
};

/// The protocol settings that were detected: those that `found` has and `given` lacks.
std::string detected_words(const Player& given, const Player& found) {
  const std::vector<std::string> known = to_words(given);
  std::string text;
  for (const std::string& word : to_words(found)) {
    const std::string_view key = client::key_of(word);
    if (key != "name" && key != "cmd" && key != "dir" && key != "checksum" &&
        std::ranges::find(known, word) == known.end())
      text += ' ' + word;
  }
  return text;
}

}  // namespace

std::vector<cli::Option> with_session_options(std::vector<cli::Option> options) {
  options.insert(options.end(), {{"concurrency", "N", "play this many games at once", 'j'},
                                 {"log", "FILE", "append the dialogue with the engines to this file"},
                                 {"serve", "", "show the event on a live page"},
                                 web::kPortOption,
                                 web::kListenOption,
                                 {"verbose", "", "print a line for each game", 'v'},
                                 {"quiet", "", "print only the final report", 'q'}});
  return options;
}

Result<std::unique_ptr<Session>> Session::open(cli::Arguments& arguments, std::string database) {
  const web::ServerOptions address = web::get_server_options(arguments);
  const std::optional<std::int64_t> concurrency = arguments.integer("concurrency", 1, kMostConcurrency);
  arguments.exclude("verbose", {"quiet"});
  const std::optional<std::string> log = arguments.value("log");
  if (log && is_same_file(*log, database)) arguments.refuse(tr("--log names the database"));
  for (const auto inputs : {arguments.values("openings"), std::span(arguments.operands())})
    for (const std::string& input : inputs)
      if (log && is_same_file(*log, input)) arguments.refuse(tr("--log names an input"));
  if (const Result<> named = check_database_name(database); !named) arguments.refuse(named.error().message);
  if (const Result<> named = cli::check_text_output_name(log.value_or("")); !named)
    arguments.refuse("--log: " + named.error().message);
  if (arguments.fault()) return fail(*arguments.fault());

  std::unique_ptr<Session> session(new Session(std::move(database)));
  session->concurrency_ = concurrency;
  session->verbose_ = arguments.has("verbose");
  session->quiet_ = arguments.has("quiet");
  if (log) {
    Result<std::unique_ptr<EngineLog>> engine_log = EngineLog::open(*log);
    if (!engine_log) return fail("--log: {}", engine_log.error().message);
    session->engine_log_ = std::move(*engine_log);
  }
  if (arguments.has("serve") || arguments.has("port") || arguments.has("listen")) {
    session->site_ = std::make_unique<LiveSite>(session->database_, LiveSite::Activity::Playing);
    Result<web::Server> server = web::Server::start(session->site_->site(), address);
    if (!server) return fail(server.error());
    session->server_ = std::move(*server);
  }
  return session;
}

Result<> Session::check_players(Settings& settings) {
  EngineLog::Buffer log(engine_log_.get());
  std::vector<std::string> taken;
  taken.reserve(2 * settings.players.size());
  for (const Player& player : settings.players) taken.push_back(player.engine.name);
  int number = 0;
  for (Player& player : settings.players) {
    const Player given = player;
    const std::string label = fmt::format("engine {}", ++number);
    // The variant's option is UCCI's, and an engine of several protocols may declare it only there.
    if (settings.promotion && !player.engine.protocol && !player.engine.is_qianhong)
      player.engine.protocol = protocol::Protocol::Ucci;
    const ProcessOptions process_options{.log = log.logger(label), .interrupt = interrupt_.flag()};
    Result<> checked =
        with_game(settings.game, [&]<Game G>() { return check_player<G>(player, settings.openings, process_options); });
    if (checked && settings.promotion)
      checked = declares_promotion(player, process_options).map([&](bool declares) {
        if (!declares)
          cli::print_message(
              tr("warning: {} has no option `promotion`, and may not know the variant", in_quotes(player.engine.name)));
      });
    if (!checked)
      return fail("engine {} ({}): {}", number, printable(given.engine.launch.program), checked.error().message);
    measure_scale_for_adjudication(player, settings, process_options);
    if (given.engine.name.empty()) {
      const std::string own_name = player.engine.name;
      for (int copy = 2; std::ranges::find(taken, player.engine.name) != taken.end(); ++copy)
        player.engine.name = fmt::format("{} ({})", own_name, copy);
      taken.push_back(player.engine.name);
    }
    if (const std::string words = detected_words(given, player); !words.empty() && !quiet_)
      cli::print_message(tr("{}: detected{}", player.engine.name, words));
  }
  return {};
}

Result<> Session::play_missing_games(Store& store, EventReporter& reporter) {
  ProgressMessages messages(verbose_, quiet_);
  const auto on_start = [&](const Pairing& pairing) { reporter.on_game_started(pairing); };
  ScheduledGameQueue queue(store, on_start, [&](const PlayedGame& game, const Standings& standings) {
    messages.add(game, standings);
    return reporter.on_game_stored(game, standings);
  });
  DriverOptions options{concurrency_.value_or(store.settings().concurrency), engine_log_.get()};
  if (site_) options.on_move = [this](int board, const PlayedGame* game) { site_->show(board, game); };
  reporter.adjust(options);
  return queue.load().and_then([&] { return drive_games(store.settings(), queue, interrupt_, options); });
}

Result<> Session::play_and_report(const std::function<Result<>(Store&)>& prepare) {
  Result<Store> store = Store::write(database_);
  if (!store) return fail(store.error());
  if (Result<> prepared = prepare ? prepare(*store) : Result<>(); !prepared) return prepared;
  for (const Player& player : store->settings().players)
    if (const std::string sum = checksum_of(player.engine.launch.program); !sum.empty() && sum != player.checksum)
      cli::print_message(tr("warning: {} is not the program that began this event as {}",
                            printable(player.engine.launch.program), in_quotes(player.engine.name)));
  const ReporterMaker make_reporter = make_reporter_ ? make_reporter_ : store->settings().conventions->make_reporter;
  const std::unique_ptr<EventReporter> reporter =
      make_reporter != nullptr ? make_reporter(*store, quiet_) : std::make_unique<FinalReporter>(*store);
  if (Result<> begun = reporter->begin(); !begun) return begun;
  if (server_) cli::print_message(tr("The live page is at {}", server_->url()));

  const Result<> played = play_missing_games(*store, *reporter);
  const Result<> reported = reporter->end();
  if ((!played || interrupt_.signal() != 0) && path_exists(database_))
    cli::print_message(tr("Stopped. To continue: league resume {}", printable(client::shell_quoted(database_))));
  return played ? reported : played;
}

Result<int> Session::play(const std::function<Result<>(Store&)>& prepare) {
  const Result<> played = play_and_report(prepare);
  const bool is_finished = played && interrupt_.signal() == 0;
  const bool keeps_serving = is_finished && site_ && cli::output_is_terminal();
  if (site_) site_->end(is_finished ? LiveSite::Activity::Finished : LiveSite::Activity::Stopped);
  if (site_ && !keeps_serving)
    site_->wait_for_pages(is_finished ? kPagePatience : std::chrono::seconds(1),
                          [&] { return is_finished && interrupt_.signal() != 0; });
  if (!played) return fail(played.error());
  if (!keeps_serving) return is_finished ? kExitDone : interrupt_.exit_status(kExitDone);
  cli::print_message(tr("The page stays at {} until Ctrl-C.", server_->url()));
  wait_for_interrupt();
  return kExitDone;
}

Result<int> Session::unless_interrupted(Error error) const {
  if (interrupt_.signal() == 0) return fail(std::move(error));
  return interrupt_.exit_status(kExitNothingDone);
}

}  // namespace chuhe::league
