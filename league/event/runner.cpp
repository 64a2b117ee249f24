#include "league/event/runner.h"

#include <condition_variable>
#include <thread>

#include "common/core/strings.h"

namespace chuhe::league {
namespace {

constexpr int kStartAttempts = 3;
constexpr int kMostFaultsInTest = 10;  // in a row
constexpr std::chrono::seconds kCheckpointInterval{1};

/// Hands games to the boards, and takes their results.
class Desk {
 public:
  Desk(Store& store, const RunOptions& options)
      : store_(store), options_(options), schedule_(store.settings()), standings_(store.settings()) {}

  Result<> load() {
    played_.resize(schedule_.size());
    return store_.for_each_game([&](const PlayedGame& game) {
      played_[game.pairing.number] = true;
      last_pair_ = std::max(last_pair_, game.pairing.pair);
      standings_.add(game);
      return Result<>();
    });
  }

  std::optional<Pairing> next() {
    const std::scoped_lock lock(mutex_);
    const bool decided = standings_.sprt().decision != rating::Sprt::Decision::None;
    while (next_ < schedule_.size() && !*options_.interrupt) {
      const Pairing pairing = schedule_[next_];
      if (decided && pairing.pair > last_pair_) break;  // but every pair that was begun is finished
      if (played_[next_++] || !schedule_.in_shard(pairing)) continue;
      last_pair_ = std::max(last_pair_, pairing.pair);
      return pairing;
    }
    return std::nullopt;
  }

  void report(const Result<PlayedGame>& game) {
    const std::scoped_lock lock(mutex_);
    // An engine that was cut off by the interrupt looks as if it had crashed.
    if (*options_.interrupt && (!game || is_fault(game->ending.termination))) return;
    Result<> done = game.and_then([&](const PlayedGame& played) { return store_.add(played); });
    if (done) standings_.add(*game);
    if (done && options_.on_game) done = options_.on_game(*game, standings_);
    if (done) done = check_test_is_sound(*game);
    if (done && options_.transcript != nullptr) done = options_.transcript->status();
    stop_unless(done);
  }

  /// Keeps the file whole for whoever copies it, and notices its loss in the middle of a long game.
  void watch_store(const std::stop_token& end) {
    std::condition_variable_any timer;
    std::unique_lock lock(mutex_);
    while (status_ && !timer.wait_for(lock, end, kCheckpointInterval, [&] { return end.stop_requested(); }))
      stop_unless(store_.checkpoint());
  }

  const Result<>& status() const { return status_; }

 private:
  void stop_unless(const Result<>& done) {
    if (done) return;
    if (status_) status_ = done;
    *options_.interrupt = true;
  }

  /// An SPRT would take a broken engine for a weak one.
  Result<> check_test_is_sound(const PlayedGame& game) {
    faults_in_a_row_ = is_fault(game.ending.termination) ? faults_in_a_row_ + 1 : 0;
    if (!store_.settings().sprt || faults_in_a_row_ < kMostFaultsInTest) return {};
    return fail("{} games in a row were lost by a fault, so the test means nothing; the last: {}", faults_in_a_row_,
                game.ending.reason);
  }

  Store& store_;
  const RunOptions& options_;
  const Schedule schedule_;
  Standings standings_;
  std::vector<bool> played_;
  std::int64_t next_ = 0;
  std::int64_t last_pair_ = -1;
  int faults_in_a_row_ = 0;
  Result<> status_;
  std::mutex mutex_;
};

/// Plays one game after another. It keeps only the engines that the next game needs.
template <Game G>
class Board {
 public:
  Board(int number, const Settings& settings, const RunOptions& options)
      : number_(number), settings_(settings), options_(options), log_(options.transcript) {}

  /// Time for which we were suspended is not an engine's.
  Result<PlayedGame> play(const Pairing& pairing) {
    for (;;) {
      const int continuations = *options_.continuations;
      Result<PlayedGame> game = play_once(pairing);
      if (!game) return game;
      const bool is_late =
          game->ending.termination == Termination::TimeLoss || game->ending.termination == Termination::Stall;
      if (is_late) std::this_thread::sleep_for(milliseconds(20));  // another thread may be taking the signal
      const bool is_timed = std::ranges::any_of(settings_.players, &Player::is_timed);
      if (*options_.continuations == continuations || !(is_late || is_timed)) return game;
    }
  }

 private:
  Result<PlayedGame> play_once(const Pairing& pairing) {
    std::erase_if(engines_, [&](const auto& kept) {
      return settings_.players[kept.first].restarts ||
             (kept.first != pairing.players[Color::White] && kept.first != pairing.players[Color::Black]);
    });
    log_.set_game(pairing.number + 1);
    ByColor<client::Engine<G>*> engines{};
    for (const Color color : kColors) {
      const Result<client::Engine<G>*> engine = make_ready(pairing.players[color]);
      if (!engine) return fail(engine.error());
      engines[color] = *engine;
    }
    Result<PlayedGame> game = play_game<G>(settings_, pairing, engines, [&](const PlayedGame& so_far) {
      log_.flush();
      if (options_.on_move) options_.on_move(number_, &so_far);
    });
    if (options_.on_move) options_.on_move(number_, nullptr);
    if (game && is_fault(game->ending.termination)) engines_.erase(pairing.players[game->ending.loser()]);
    return game;
  }

  /// An engine that cannot be started loses no game by it: the run stops, and can be resumed.
  Result<client::Engine<G>*> make_ready(int player) {
    std::string cause;
    for (int starts = 0; starts < kStartAttempts && !*options_.interrupt; engines_.erase(player)) {
      if (!engines_.contains(player)) {
        ++starts;
        const client::EngineSettings& settings = settings_.players[player].engine;
        auto started = client::Engine<G>::start(settings, {log_.logger(settings.name), loop_, options_.interrupt});
        if (!started) {
          cause = started.error().message;
          continue;
        }
        engines_.emplace(player, std::move(*started));
      }
      client::Engine<G>& engine = engines_.at(player);
      const client::EngineResult<> ready = engine.new_game();
      if (ready) return &engine;
      cause = ready.error().message;
    }
    return fail("{} could not be started in {} attempts: {}", in_quotes(settings_.name_of(player)), kStartAttempts,
                cause);
  }

  int number_;
  const Settings& settings_;
  const RunOptions& options_;
  Transcript::Buffer log_;
  std::shared_ptr<EventLoop> loop_ = make_event_loop();
  std::map<int, client::Engine<G>> engines_;
};

template <Game G>
void run_board(int number, const Settings& settings, const RunOptions& options, Desk& desk) {
  try {
    Board<G> board(number, settings, options);
    while (const std::optional<Pairing> pairing = desk.next()) desk.report(board.play(*pairing));
  } catch (const std::exception& error) {
    desk.report(fail("{}", printable(error.what())));
  }
}

}  // namespace

Result<> play_games(Store& store, const RunOptions& options) {
  Desk desk(store, options);
  if (Result<> loaded = desk.load(); !loaded) return loaded;
  const Settings& settings = store.settings();
  const auto run = with_variant(settings, []<Game G>() { return &run_board<G>; });
  {
    const std::jthread watcher([&](const std::stop_token& end) { desk.watch_store(end); });
    std::vector<std::jthread> boards;
    for (int number = 0; number < std::min<std::int64_t>(options.concurrency, Schedule(settings).size()); ++number)
      boards.emplace_back([&, number] { run(number, settings, options, desk); });
  }
  const Result<> saved = store.checkpoint();
  return desk.status() ? saved : desk.status();
}

}  // namespace chuhe::league
