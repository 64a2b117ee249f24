#include "engine/play/jobs/job_runner.h"

#include <thread>

#include "common/core/strings.h"
#include "common/engine_interface/find_option.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/review/engine_review.h"

namespace chuhe::web_play {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;
using std::chrono::steady_clock;

constexpr milliseconds kMoveTime = 1500ms;  // without a clock
/// A reply that comes at once is hard to follow.
constexpr milliseconds kShortestReply = 450ms;
constexpr milliseconds kWaitingStep = 10ms;
/// Some engines use all of a long clock, only to choose a weak move.
constexpr milliseconds kLongestWeakReply = 4s;
/// For a hint, an attempt at a better move, and the answer to a draw offer.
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

template <Game G>
ReportedLine to_reported(const client::Analysis<G>& line) {
  return {.depth = line.depth.value_or(0), .score = line.scaled_score(), .moves = move_names<G>(line.moves)};
}

/// Does the jobs of one game, Xiangqi or chess.
template <Game G>
class EngineWorker {
 public:
  explicit EngineWorker(const EngineConfig& config) : config_(config) {}

  void run(const Job& job, const JobLink& link) {
    job_ = &job;
    link_ = &link;
    abandoned_ = false;
    const std::vector<std::string_view> moves(job.moves.begin(), job.moves.end());
    const Result<Report> report = prepare()
                                      .and_then([&] { return parse_position<G>(job.fen); })
                                      .and_then([&](const Position<G>& start) { return play_moves(start, moves); })
                                      .and_then([&](const History<G>& game) { return perform(game); });
    if (abandoned_) {
      if (!engine_->cancel(kTimeToCancel)) engine_.reset();
      return;
    }
    if (!report) engine_.reset();
    deliver(report ? *report : Report{.failure = report.error().message});
  }

 private:
  using Answer = client::Answer<G>;

  void deliver(Report report) const {
    report.number = job_->number;
    link_->report(report);
  }

  /// The opponent gets the user's value of an option, if there is one. Otherwise it is the engine's default.
  std::string option_value(std::string_view name, bool opponent) const {
    const auto& declared = engine_->info().options;
    const protocol::OptionDeclaration* option = client::find_option(declared, name);
    std::string value = option ? option->default_value : "";
    for (const protocol::SetOption& given : config_.options)
      if (opponent && option && client::find_option(declared, given.name) == option) value = given.value;
    return value;
  }

  /// One engine both plays and analyses. When its role changes, it gets other options and a new game.
  Result<> prepare() {
    const Job& job = *job_;
    if (!engine_) {
      auto started = std::get<client::EngineFactory<G>>(config_.factories)();
      if (!started) return fail(started.error());
      engine_ = std::move(*started);
      role_.clear();
    }
    const bool opponent = job.task == Task::Move;
    const int level = opponent ? job.level : kTopLevel;
    const std::string role = fmt::format("{} {} {} {}", opponent, level, job.risky_style, job.lines);
    if (std::exchange(role_, role) == role) return {};
    std::vector<protocol::SetOption> options = {{"Skill Level", std::to_string(level)},
                                                {"Style", job.risky_style ? "risky" : option_value("Style", opponent)},
                                                {"Contempt", option_value("Contempt", opponent)},
                                                {"OwnBook", opponent ? option_value("OwnBook", true) : "false"},
                                                {"MultiPV", std::to_string(job.lines)}};
    if constexpr (std::same_as<G, Xiangqi>)
      if (const auto set = std::get<Xiangqi::Rules>(config_.rules).set; set != Xiangqi::Rules().set)
        options.push_back({"Repetition Rule", std::string(to_string(set))});
    // An engine that lacks an option, or refuses its value, plays without it.
    for (const protocol::SetOption& option : options)
      if (engine_->has_option(option.name)) (void)engine_->set_option(option);
    if (const auto ready = engine_->new_game(); !ready) return fail("{} {}", config_.name, ready.error().message);
    return {};
  }

  Result<Report> perform(const History<G>& game) {
    if (job_->task == Task::Move) return play_move(game);
    if (job_->task == Task::Analysis) return analyse(game);
    if (job_->task == Task::Review) return review_game(game);
    const Result<Answer> answer =
        search(game, {.move_time = kShortSearchTime}, kShortSearchTime + kTimeMargin, monitor());
    if (!answer) return fail(answer.error());
    if (!answer->move) return fail("{} gave no move", config_.name);
    return Report{.move = answer->move.name(), .lines = {to_reported(answer->lines[0])}};
  }

  Result<Report> play_move(const History<G>& game) {
    const bool weakened = job_->level < kTopLevel;
    client::Request<G> request;
    if (job_->clocks.empty()) {
      request.move_time = kMoveTime;
    } else {
      request.clocks.emplace();
      for (const Color side : kColors)
        (*request.clocks)[side] = {milliseconds(job_->clocks[int(side)]), milliseconds(job_->increment)};
    }
    if (weakened && !engine_->has_option("Skill Level")) request.depth = 1 + job_->level / 2;
    const milliseconds time = request.clocks ? (*request.clocks)[game.current().side_to_move()].remaining : kMoveTime;
    const auto earliest =
        steady_clock::now() + (request.clocks ? std::min(kShortestReply, time / 100) : kShortestReply);
    const Result<Answer> answer =
        search(game, request, (weakened ? std::min(time, kLongestWeakReply) : time) + kTimeMargin, monitor());
    if (!answer) return fail(answer.error());
    while (steady_clock::now() < earliest && link_->is_wanted()) std::this_thread::sleep_for(kWaitingStep);
    if (answer->intent == protocol::BestMove::Intent::Resign) return Report{.resigns = true};
    if (!answer->move) return fail("{} gave no move", config_.name);
    return Report{.move = answer->move.name()};
  }

  /// Reports the lines as they come, a few times a second.
  Result<Report> analyse(const History<G>& game) {
    Report report{.done = false};
    bool changed = false;
    steady_clock::time_point next_refresh;
    client::SearchMonitor<G> live = monitor();
    live.on_analysis = [&](const client::Analysis<G>& line) {
      report.lines.resize(std::max<std::size_t>(report.lines.size(), line.number));
      report.lines[line.number - 1] = to_reported(line);
      changed = true;
    };
    live.is_wanted = [&] {
      if (steady_clock::now() >= next_refresh && std::exchange(changed, false)) {
        deliver(report);
        next_refresh = steady_clock::now() + kAnalysisRefresh;
      }
      return is_wanted();
    };
    return search(game, {}, kAnalysisTime, live).map([](const Answer& answer) {
      Report last;
      for (const client::Analysis<G>& line : answer.lines) last.lines.push_back(to_reported(line));
      return last;
    });
  }

  Result<Report> review_game(const History<G>& game) {
    review::EngineReviewOptions<G> options{.timeout = kLongestReviewTime + kTimeMargin,
                                           .rules = std::get<typename G::Rules>(config_.rules),
                                           .engine_name = config_.name,
                                           .monitor = monitor()};
    if (!engine_->check(options.request)) options.request = {.move_time = kReviewTime};
    options.on_progress = [&](int percent) { deliver({.done = false, .percent = percent}); };
    return review::review_with_engine(game, *engine_, options).map([](const review::GameReview<G>& found) {
      Report report;
      for (const review::ScoredLine<G>& position : found.positions)
        report.lines.push_back({.score = position.score, .moves = move_names<G>(position.line)});
      for (std::size_t ply = 0; ply < found.losses.size(); ++ply) report.lines[ply].loss = found.losses[ply];
      return report;
    });
  }

  Result<Answer> search(const History<G>& history, const client::Request<G>& request, milliseconds timeout,
                        const client::SearchMonitor<G>& search_monitor) {
    auto answer = engine_->search(history, request, timeout, search_monitor);
    if (!answer && answer.error().kind == client::Failure::Kind::Setting)
      return fail("{} cannot be used: {}", config_.name, answer.error().message);
    if (!answer) return fail("{} {}", config_.name, answer.error().message);
    if (answer->is_illegal()) return fail("{} gave the illegal move {}", config_.name, in_quotes(answer->text));
    return std::move(*answer);
  }

  bool is_wanted() {
    abandoned_ = !link_->is_wanted();
    return !abandoned_;
  }

  /// Abandons a search as soon as its job is no longer the current one.
  client::SearchMonitor<G> monitor() {
    return {.is_wanted = [this] { return is_wanted(); }, .time_to_stop = kTimeToStop};
  }

  const EngineConfig& config_;
  std::unique_ptr<client::EngineInterface<G>> engine_;
  std::string role_;  // what the engine's options are set for
  const Job* job_ = nullptr;
  const JobLink* link_ = nullptr;
  bool abandoned_ = false;
};

}  // namespace

/// An engine for each game.
struct JobRunner::Workers {
  EngineConfig config;
  EngineWorker<Xiangqi> xiangqi{config};
  EngineWorker<Chess> chess{config};
};

JobRunner::JobRunner(EngineConfig config) : workers_(new Workers{std::move(config)}) {}
JobRunner::~JobRunner() = default;

void JobRunner::run(const Job& job, const JobLink& link) {
  if (job.game == GameKind::Chess)
    workers_->chess.run(job, link);
  else
    workers_->xiangqi.run(job, link);
}

}  // namespace chuhe::web_play
