#include "league/suite/suite.h"

#include "common/cli/inputs.h"
#include "common/cli/output.h"
#include "common/cli/progress.h"
#include "common/cli/table.h"
#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/rules/names.h"
#include "common/system/interrupt.h"
#include "league/event/engine_check.h"
#include "league/game/game.h"
#include "league/suite/suite_file.h"

namespace chuhe::league {
namespace {

/// The engine under test. It is started again after a failure.
template <Game G>
class SuiteEngine {
 public:
  SuiteEngine(const SuiteJob& job, ProcessOptions process_options)
      : job_(job), process_options_(std::move(process_options)) {}

  client::EngineResult<client::Answer<G>> search(const Position<G>& pos) {
    const Player& player = job_.player;
    const bool is_fresh = !engine_;
    if (is_fresh) {
      auto started = client::Engine<G>::start(player.engine, process_options_);
      if (!started) return tl::unexpected(started.error());
      engine_ = std::move(*started);
    }
    client::Request<G> request = player.request<G>();
    Duration timeout = player.move_time ? *player.move_time + milliseconds(50) : player.move_timeout();
    if (const auto& control = player.clock) {
      const client::Clock clock{control->base, control->increment, control->moves, control->moves, control->base};
      request.clocks = {{clock, clock}};
      timeout = control->base + control->increment;
    }
    auto answer = (is_fresh || job_.resets ? engine_->new_game() : client::EngineResult<>()).and_then([&] {
      return engine_->search(History<G>(pos), request, timeout);
    });
    if (!answer) engine_.reset();
    if (answer && !answer->move && !answer->text.empty())
      return tl::unexpected(client::Failure{.message = tr("made the illegal move {}", in_quotes(answer->text))});
    return answer;
  }

 private:
  const SuiteJob& job_;
  ProcessOptions process_options_;
  std::optional<client::Engine<G>> engine_;
};

template <Game G>
bool mates(const Position<G>& pos, typename G::Move move) {
  const Position<G> after = pos.after(move);
  return after.legal_moves().empty() && (after.in_check() || G::kStalemateLoses);
}

/// A mate within the stated distance counts whatever its first move, since lists of best moves are seldom complete.
template <Game G>
bool solves(const TestPosition<G>& test, const client::Answer<G>& answer) {
  if (!answer.move || std::ranges::count(test.avoided, answer.move) > 0) return false;
  if (test.mate_moves && mates(test.position, answer.move)) return true;
  const std::optional<client::Score>& score = answer.lines.front().score;
  if (test.mate_moves && score && score->kind == client::Score::Kind::Mate && score->value > 0 &&
      score->value < 2 * *test.mate_moves)
    return true;
  return test.best.empty() ? !test.mate_moves : std::ranges::count(test.best, answer.move) > 0;
}

/// The answer to show beside the move that was played, which is that move itself if it is among the best.
template <Game G>
std::string expected_answer(const TestPosition<G>& test, typename G::Move played) {
  if (!test.best.empty()) return (std::ranges::count(test.best, played) > 0 ? played : test.best[0]).name();
  if (test.mate_moves) return fmt::format("M{}", *test.mate_moves);
  return test.avoided.empty() ? "-" : '!' + test.avoided[0].name();
}

/// Judges an answer, and adds it to the totals.
template <Game G>
SuiteRow score_answer(const TestPosition<G>& test, const client::Answer<G>& answer, SuiteTotals& totals) {
  const client::Analysis<G>& line = answer.lines.front();
  const bool hit = test.has_answer() && solves(test, answer);
  ++totals.positions;
  totals.with_answer += test.has_answer();
  totals.hits += hit;
  totals.nodes += line.nodes.value_or(0);
  return {.number = totals.positions,
          .expected = expected_answer(test, answer.move),
          .played = answer.move ? answer.move.name() : "----",
          .verdict = hit                 ? msg("Hit")
                     : test.has_answer() ? msg("Miss")
                                         : "-",
          .score = line.score ? to_string(*line.score) : "",
          .depth = line.depth.value_or(0),
          .nodes = line.nodes.value_or(0),
          .fen = to_fen(test.position),
          .id = test.id};
}

template <Game G>
Result<int> run_suite_job(SuiteJob& job, EngineLog* engine_log) {
  const Result<Suite<G>> suite = read_suite<G>(job.path);
  if (!suite) return fail(suite.error());
  for (const Error& fault : suite->faults) cli::print_message(fault.message);
  if (suite->positions.empty()) return fail("{}: it holds no position of {}", printable(job.path), game_name<G>());
  if (const Result<> spared = cli::check_output_is_not_input(job.output, job.path); !spared)
    return fail(spared.error());

  const Interrupt interrupt;
  EngineLog::Buffer log(engine_log);
  const ProcessOptions process_options{.log = log.logger("engine"), .interrupt = interrupt.flag()};
  if (const Result<> checked = check_player<G>(job.player, {}, process_options); !checked)
    return fail("{}: {}", printable(job.player.engine.launch.program), checked.error().message);
  Result<cli::Output> output = cli::Output::open(job.output);
  if (!output) return fail(output.error());

  SuiteEngine<G> engine(job, process_options);
  SuiteTotals totals;
  cli::Progress progress(job.output != "-" || !cli::output_is_terminal());
  const TimePoint start = now();
  int status = suite->faults.empty() ? kExitDone : kExitSomeRejected;
  Result<> written = output->write(job.table->head());
  for (std::size_t i = 0; i < suite->positions.size() && written; ++i) {
    const TestPosition<G>& test = suite->positions[i];
    progress.update([&] { return tr("position {} of {}", i + 1, suite->positions.size()); });
    log.flush();
    log.set_game(std::int64_t(i) + 1);
    const auto answer = engine.search(test.position);
    if (interrupt.signal() != 0) return interrupt.exit_status(status);
    if (!answer) {
      progress.message(tr("{}:{}: the engine {}", printable(job.path), test.line, answer.error().message));
      status = kExitSomeRejected;
    }
    written = output->write(job.table->row(score_answer(test, answer.value_or(client::Answer<G>()), totals)));
  }
  totals.time = now() - start;
  log.flush();
  if (written && engine_log != nullptr) written = engine_log->status();
  return written.and_then([&] { return output->write(job.table->foot(totals)); })
      .and_then([&] { return output->commit(); })
      .map([&] { return status; });
}

}  // namespace

std::string SuiteTable::head() const {
  // A translation keeps the columns.
  return tr("    No  Best   Played Result    Score Depth        Nodes  Position") + '\n';
}

std::string SuiteTable::row(const SuiteRow& row) const {
  return fmt::format("{:6}  {:6} {:6} {} {:>8} {:5} {:12}  {}\n", row.number, row.expected, row.played,
                     cli::padded(translate(row.verdict), 6), row.score, row.depth, row.nodes,
                     row.id.empty() ? row.fen : row.id);
}

std::string SuiteTable::foot(const SuiteTotals& totals) const {
  const std::int64_t unanswered = totals.positions - totals.with_answer;
  const double percent = 100.0 * double(totals.hits) / double(std::max<std::int64_t>(totals.with_answer, 1));
  const double seconds = std::chrono::duration<double>(totals.time).count();
  if (unanswered == 0)
    return tr("Solved {} of {} ({:.1f} %), with {} nodes in {:.1f} s", totals.hits, totals.with_answer, percent,
              totals.nodes, seconds) +
           '\n';
  return tr("Solved {} of {} ({:.1f} %); {} more have no answer, with {} nodes in {:.1f} s", totals.hits,
            totals.with_answer, percent, unanswered, totals.nodes, seconds) +
         '\n';
}

Result<int> run_suite(SuiteJob& job, GameKind game, EngineLog* engine_log) {
  return with_game(game, [&]<Game G>() { return run_suite_job<G>(job, engine_log); });
}

}  // namespace chuhe::league
