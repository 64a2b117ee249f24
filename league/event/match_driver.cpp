#include "league/event/match_driver.h"

#include <condition_variable>
#include <map>
#include <thread>

#include "common/core/strings.h"
#include "league/game/referee.h"

namespace chuhe::league {
namespace {

constexpr int kStartAttempts = 3;
constexpr std::chrono::seconds kCheckpointInterval{1};

/// Lets the threads share a queue, and keeps the first error.
class SharedQueue {
 public:
  SharedQueue(GameQueue& queue, std::atomic<bool>& stopped, EngineLog* engine_log)
      : queue_(queue), stopped_(stopped), engine_log_(engine_log) {}

  std::optional<GameTask> next() {
    const std::scoped_lock lock(mutex_);
    return stopped_ ? std::nullopt : queue_.next();
  }

  void add_result(const Result<PlayedGame>& game) {
    const std::scoped_lock lock(mutex_);
    // An engine that was cut off by the interrupt looks as if it had crashed.
    if (stopped_ && (!game || is_fault(game->ending.termination))) return;
    stop_on_error(game.and_then([&](const PlayedGame& played) { return queue_.add_result(played); }));
    if (engine_log_ != nullptr) stop_on_error(engine_log_->status());
  }

  void checkpoint_until(const std::stop_token& end) {
    std::condition_variable_any timer;
    std::unique_lock lock(mutex_);
    while (status_ && !timer.wait_for(lock, end, kCheckpointInterval, [&] { return end.stop_requested(); }))
      stop_on_error(queue_.checkpoint());
  }

  const Result<>& status() const { return status_; }

 private:
  void stop_on_error(const Result<>& result) {
    if (result) return;
    if (status_) status_ = result;
    stopped_ = true;
  }

  GameQueue& queue_;
  std::atomic<bool>& stopped_;
  EngineLog* engine_log_;
  Result<> status_;
  std::mutex mutex_;
};

/// Plays one game after another on one thread. It keeps only the engines that the next game needs.
template <Game G>
class BoardWorker {
 public:
  BoardWorker(int number, const Settings& settings, const Interrupt& interrupt, const DriverOptions& options)
      : number_(number), settings_(settings), interrupt_(interrupt), options_(options), log_(options.engine_log) {}

  /// Plays the game again if the league was suspended (Ctrl-Z) meanwhile, and an engine was charged for that time.
  Result<PlayedGame> play(const GameTask& task) {
    if (std::exchange(has_played_, true)) pause();
    for (;;) {
      const int continuations = *interrupt_.continuations();
      Result<PlayedGame> game = play_once(task);
      if (!game) return game;
      const bool is_late =
          game->ending.termination == Termination::TimeLoss || game->ending.termination == Termination::Stall;
      if (is_late) std::this_thread::sleep_for(milliseconds(20));  // another thread may be taking the signal
      const bool is_timed = std::ranges::any_of(settings_.players, &Player::is_timed);
      if (*interrupt_.continuations() == continuations || !(is_late || is_timed)) return game;
    }
  }

 private:
  void pause() const {
    for (const TimePoint end = now() + options_.pause; now() < end && !*interrupt_.flag();)
      std::this_thread::sleep_until(std::min(end, now() + milliseconds(50)));
  }

  decltype(ProcessOptions::log) observer_of(int player) {
    auto log = log_.logger(std::string(settings_.name_of(player)));
    if (!options_.keeps_line) return log;
    SearchLines& lines = lines_.insert_or_assign(player, SearchLines(options_.keeps_line)).first->second;
    return [log, &lines](Channel channel, std::string_view line, TimePoint time) {
      if (log) log(channel, line, time);
      if (channel == Channel::Output) lines.add(line);
    };
  }

  Result<PlayedGame> play_once(const GameTask& task) {
    const Pairing& pairing = task.pairing;
    std::erase_if(engines_, [&](const auto& kept) {
      return settings_.players[kept.first].restarts ||
             (kept.first != pairing.players[Color::White] && kept.first != pairing.players[Color::Black]);
    });
    log_.set_game(pairing.number + 1);
    ByColor<client::Engine<G>*> engines{};
    for (const Color color : kColors) {
      const Result<client::Engine<G>*> engine = make_ready(pairing.players[color], task.options[int(color)]);
      if (!engine) return fail(engine.error());
      engines[color] = *engine;
    }
    const auto lines_of = [&](Color color) {
      return options_.keeps_line ? lines_.at(pairing.players[color]).take() : std::vector<std::string>();
    };
    Result<PlayedGame> game = play_game<G>(settings_, pairing, engines, lines_of, [&](const PlayedGame& so_far) {
      log_.flush();
      if (options_.on_move) options_.on_move(number_, &so_far);
    });
    if (options_.on_move) options_.on_move(number_, nullptr);
    if (game && is_fault(game->ending.termination) && game->ending.outcome != Outcome::Draw)
      engines_.erase(pairing.players[game->ending.loser()]);
    return game;
  }

  /// Retries a start that fails. An engine that still does not start loses no game: the run stops, and can be resumed.
  Result<client::Engine<G>*> make_ready(int player, std::span<const protocol::SetOption> options) {
    std::string cause;
    for (int starts = 0; starts < kStartAttempts && !*interrupt_.flag();) {
      if (!engines_.contains(player)) ++starts;
      const client::EngineResult<> ready = try_to_make_ready(player, options);
      if (ready) return &engines_.at(player);
      cause = ready.error().message;
      engines_.erase(player);
    }
    return fail("{} could not be started in {} attempts: {}", in_quotes(settings_.name_of(player)), kStartAttempts,
                cause);
  }

  client::EngineResult<> try_to_make_ready(int player, std::span<const protocol::SetOption> options) {
    if (!engines_.contains(player)) {
      client::EngineSettings settings = settings_.players[player].engine;
      if (settings_.conventions->takes_scores_as_given) settings.default_options.clear();
      auto started = client::Engine<G>::start(settings, {observer_of(player), loop_, interrupt_.flag()});
      if (!started) return tl::unexpected(started.error());
      engines_.emplace(player, std::move(*started));
    }
    client::Engine<G>& engine = engines_.at(player);
    for (const protocol::SetOption& option : options)
      if (client::EngineResult<> set = engine.set_option(option); !set) return set;
    return engine.new_game();
  }

  int number_;
  const Settings& settings_;
  const Interrupt& interrupt_;
  const DriverOptions& options_;
  EngineLog::Buffer log_;
  std::shared_ptr<EventLoop> loop_ = make_event_loop();
  std::map<int, SearchLines> lines_;          // by player; they outlive the engines that write to them
  std::map<int, client::Engine<G>> engines_;  // by player
  bool has_played_ = false;
};

template <Game G>
void run_board(int number, const Settings& settings, SharedQueue& queue, const Interrupt& interrupt,
               const DriverOptions& options) {
  try {
    BoardWorker<G> worker(number, settings, interrupt, options);
    while (const std::optional<GameTask> task = queue.next()) queue.add_result(worker.play(*task));
  } catch (const std::exception& error) {
    queue.add_result(fail("{}", printable(error.what())));
  }
}

}  // namespace

Result<> drive_games(const Settings& settings, GameQueue& queue, const Interrupt& interrupt,
                     const DriverOptions& options) {
  SharedQueue shared(queue, *interrupt.flag(), options.engine_log);
  const auto run = with_variant(settings, []<Game G>() { return &run_board<G>; });
  {
    const std::jthread timer([&](const std::stop_token& end) { shared.checkpoint_until(end); });
    std::vector<std::jthread> boards;
    for (int number = 0; number < std::min<std::int64_t>(options.concurrency, Schedule(settings).size()); ++number)
      boards.emplace_back([&, number] { run(number, settings, shared, interrupt, options); });
  }
  const Result<> saved = queue.checkpoint();
  return shared.status() ? saved : shared.status();
}

}  // namespace chuhe::league
