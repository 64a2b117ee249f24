#include "engine/play/session/engine_thread.h"

#include <thread>

#include "common/core/strings.h"
#include "common/engine_interface/find_option.h"
#include "common/review/engine_review.h"

namespace chuhe::web_play {
namespace {

using namespace std::chrono_literals;

constexpr milliseconds kMoveTime = 1500ms;  // without a clock
/// A reply that comes at once is hard to follow.
constexpr milliseconds kShortestReply = 450ms;
/// Some engines use all of a long clock, only to choose a weak move.
constexpr milliseconds kLongestWeakReply = 4s;
/// For a hint, and for the answer to a draw offer.
constexpr milliseconds kShortSearchTime = 700ms;
/// A review stops the search of a position after this time, even if it has nodes left.
constexpr milliseconds kLongestReviewTime = 2s;
/// For each position of a review, if the engine has no node limit.
constexpr milliseconds kReviewTime = 300ms;
/// So that a forgotten page does not keep a processor busy.
constexpr milliseconds kAnalysisTime = 2min;
constexpr milliseconds kAnalysisRefresh = 150ms;
/// An engine may overrun its own time limit by this much before it is told to stop.
constexpr milliseconds kTimeMargin = 200ms;
/// An engine that has not answered this long after `stop` has hung.
constexpr milliseconds kTimeToStop = 10s;
/// An engine that takes longer to cancel a search is replaced.
constexpr milliseconds kTimeToCancel = 2s;

/// Does the jobs of one game, Xiangqi or chess. It starts an engine when it first needs one, and after a failure.
template <Game G>
class EngineWorker {
 public:
  explicit EngineWorker(SharedState& shared) : shared_(shared), config_(shared.config) {}

  void work(const Job<G>& job) {
    job_id_ = job.id;
    abandoned_ = false;
    const Result<> done = prepare(job).and_then([&] { return perform(job); });
    if (abandoned_) {
      if (!engine_->cancel(kTimeToCancel)) engine_.reset();
    } else if (!done) {
      engine_.reset();
      deliver([&](Session<G>& session) { session.engine_failed(done.error().message); });
    }
  }

 private:
  using Answer = client::Answer<G>;

  tl::unexpected<Error> engine_error(std::string_view what) const { return fail("{} {}", config_.engine_name, what); }

  /// The caller holds the mutex.
  bool is_job_current() {
    shared_.check_clock();
    return !shared_.closing && shared_.current_job_id() == job_id_;
  }

  /// Calls `update` on the session, unless the job has been replaced or withdrawn.
  template <class Update>
  void deliver(Update update) {
    const std::scoped_lock lock(shared_.mutex);
    if (!is_job_current()) return;
    update(std::get<Session<G>>(shared_.session));
    shared_.publish();
  }

  /// The opponent gets the user's value of an option, if there is one. Otherwise it is the engine's default.
  std::string option_value(std::string_view name, bool opponent) const {
    const auto& declared = engine_->info().options;
    const protocol::OptionDeclaration* option = client::find_option(declared, name);
    std::string value = option ? option->default_value : "";
    for (const protocol::SetOption& given : config_.engine_options)
      if (opponent && option && client::find_option(declared, given.name) == option) value = given.value;
    return value;
  }

  /// One engine both plays and analyses. When its role changes, it gets other options and a new game.
  Result<> prepare(const Job<G>& job) {
    if (!engine_) {
      auto started = std::get<client::EngineFactory<G>>(config_.engine_factories)();
      if (!started) return fail(started.error());
      engine_ = std::move(*started);
      role_.clear();
    }
    const bool opponent = job.id.task == Task::Move;
    const int level = opponent ? job.settings.level : kTopLevel;
    const std::string role = fmt::format("{} {} {} {}", opponent, level, job.settings.risky_style, job.lines);
    if (std::exchange(role_, role) == role) return {};
    std::vector<protocol::SetOption> options = {
        {"Skill Level", std::to_string(level)},
        {"Style", job.settings.risky_style ? "risky" : option_value("Style", opponent)},
        {"Contempt", option_value("Contempt", opponent)},
        {"OwnBook", opponent ? option_value("OwnBook", true) : "false"},
        {"MultiPV", std::to_string(job.lines)}};
    if constexpr (std::same_as<G, Xiangqi>)
      if (const auto set = std::get<Xiangqi::Rules>(config_.rules).set; set != Xiangqi::Rules().set)
        options.push_back({"Repetition Rule", std::string(to_string(set))});
    // An engine that lacks an option, or refuses its value, plays without it.
    for (const protocol::SetOption& option : options)
      if (engine_->has_option(option.name)) (void)engine_->set_option(option);
    if (const auto ready = engine_->new_game(); !ready) return engine_error(ready.error().message);
    return {};
  }

  Result<> perform(const Job<G>& job) {
    switch (job.id.task) {
      case Task::Move: return play_move(job);
      case Task::Draw: return answer_draw_offer(job.history);
      case Task::Hint: return give_hint(job.history);
      case Task::Analysis: return analyse(job.history);
      case Task::Review: return review_game(job.history);
      case Task::None: break;
    }
    return {};
  }

  Result<> play_move(const Job<G>& job) {
    const bool weakened = job.settings.level < kTopLevel;
    client::Request<G> request{.clocks = job.clocks};
    if (!job.clocks) request.move_time = kMoveTime;
    if (weakened && !engine_->has_option("Skill Level")) request.depth = 1 + job.settings.level / 2;
    const milliseconds time = job.clocks ? (*job.clocks)[job.history.current().side_to_move()].remaining : kMoveTime;
    const auto earliest = steady_clock::now() + (job.clocks ? std::min(kShortestReply, time / 100) : kShortestReply);
    const Result<Answer> answer =
        search(job.history, request, (weakened ? std::min(time, kLongestWeakReply) : time) + kTimeMargin, monitor());
    if (!answer) return fail(answer.error());
    std::this_thread::sleep_until(earliest);
    if (!answer->move && answer->intent != protocol::BestMove::Intent::Resign) return engine_error("gave no move");
    deliver([&](Session<G>& session) { session.engine_moved(*answer); });
    return {};
  }

  Result<> answer_draw_offer(const History<G>& history) {
    return short_search(history).map([&](const Answer& answer) {
      deliver([&](Session<G>& session) { session.engine_scored_draw_offer(answer.lines[0].scaled_score()); });
    });
  }

  Result<> give_hint(const History<G>& history) {
    const Result<Answer> answer = short_search(history);
    if (!answer) return fail(answer.error());
    if (!answer->move) return engine_error("gave no move");
    deliver([&](Session<G>& session) { session.engine_hinted(answer->move); });
    return {};
  }

  /// Shows the lines as they come, a few times a second.
  Result<> analyse(const History<G>& history) {
    std::vector<client::Analysis<G>> lines;
    bool changed = false;
    steady_clock::time_point next_refresh;
    client::SearchMonitor<G> live = monitor();
    live.on_analysis = [&](const client::Analysis<G>& line) {
      lines.resize(std::max<std::size_t>(lines.size(), line.number));
      lines[line.number - 1] = line;
      changed = true;
    };
    live.is_wanted = [&] {
      if (steady_clock::now() >= next_refresh && std::exchange(changed, false)) {
        deliver([&](Session<G>& session) { session.engine_analysed(lines, false); });
        next_refresh = steady_clock::now() + kAnalysisRefresh;
      }
      return is_wanted();
    };
    return search(history, {}, kAnalysisTime, live).map([&](const Answer& answer) {
      deliver([&](Session<G>& session) { session.engine_analysed(answer.lines, true); });
    });
  }

  Result<> review_game(const History<G>& game) {
    review::EngineReviewOptions<G> options{.timeout = kLongestReviewTime + kTimeMargin,
                                           .rules = std::get<typename G::Rules>(config_.rules),
                                           .engine_name = config_.engine_name,
                                           .monitor = monitor()};
    if (!engine_->check(options.request)) options.request = {.move_time = kReviewTime};
    options.on_progress = [&](int percent) {
      deliver([&](Session<G>& session) { session.engine_progressed(percent); });
    };
    return review::review_with_engine(game, *engine_, options).map([&](const review::GameReview<G>& found) {
      deliver([&](Session<G>& session) { session.engine_reviewed(found, config_.engine_name); });
    });
  }

  Result<Answer> short_search(const History<G>& history) {
    return search(history, {.move_time = kShortSearchTime}, kShortSearchTime + kTimeMargin, monitor());
  }

  Result<Answer> search(const History<G>& history, const client::Request<G>& request, milliseconds timeout,
                        const client::SearchMonitor<G>& search_monitor) {
    auto answer = engine_->search(history, request, timeout, search_monitor);
    if (!answer && answer.error().kind == client::Failure::Kind::Setting)
      return engine_error("cannot be used: " + answer.error().message);
    if (!answer) return engine_error(answer.error().message);
    if (answer->is_illegal()) return engine_error("gave the illegal move " + in_quotes(answer->text));
    return std::move(*answer);
  }

  bool is_wanted() {
    const std::scoped_lock lock(shared_.mutex);
    abandoned_ = !is_job_current();
    return !abandoned_;
  }

  /// Abandons a search as soon as its job is no longer the current one.
  client::SearchMonitor<G> monitor() {
    return {.is_wanted = [this] { return is_wanted(); }, .time_to_stop = kTimeToStop};
  }

  SharedState& shared_;
  const PlayConfig& config_;
  std::unique_ptr<client::EngineInterface<G>> engine_;
  std::string role_;  // what the engine's options are set for
  JobId job_id_;
  bool abandoned_ = false;
};

}  // namespace

Result<> identify_engine(PlayConfig& config, GameKind game) {
  return with_game(game, [&]<Game G>() -> Result<> {
    const auto engine = std::get<client::EngineFactory<G>>(config.engine_factories)();
    if (!engine) return fail(engine.error());
    const client::EngineInfo& info = (*engine)->info();
    if (config.engine_name.empty()) config.engine_name = printable(info.name);
    const protocol::OptionDeclaration* style = client::find_option(info.options, "Style");
    config.has_styles = style && std::ranges::count(style->choices, "risky") > 0;
    for (const std::string_view name : {Xiangqi::kName, Chess::kName})
      if (name == G::kName || std::ranges::count(info.variants, name) > 0) config.games.push_back(name);
    return {};
  });
}

void run_engine_thread(SharedState& shared) {
  std::tuple<EngineWorker<Xiangqi>, EngineWorker<Chess>> workers(shared, shared);
  std::unique_lock lock(shared.mutex);
  while (!shared.closing) {
    shared.check_clock();
    if (shared.current_job_id().task == Task::None) {
      shared.changed.wait_for(lock, 100ms);
      continue;
    }
    std::visit(
        [&]<class G>(const Session<G>& session) {
          const Job<G> job = session.current_job();
          lock.unlock();
          std::get<EngineWorker<G>>(workers).work(job);
          lock.lock();
        },
        shared.session);
  }
}

}  // namespace chuhe::web_play
