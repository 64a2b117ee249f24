// The C++ of the browser's engine worker, built natively.
#include "engine/play/wasm/local_engine.h"

#include <gtest/gtest.h>

#include "common/notation/fen.h"
#include "engine/play/jobs/job_runner.h"
#include "engine/play/wasm/messages.h"

namespace chuhe::web_play {
namespace {

template <Game G>
Result<std::unique_ptr<client::EngineInterface<G>>> start_local() {
  return std::make_unique<LocalEngine<G>>();
}

/// Runs a job as the workers do, through messages, until `wanted` reports have come or it ends.
std::vector<Report> reports_of(const Job& job, std::size_t wanted) {
  JobRunner runner({.factories = {start_local<Xiangqi>, start_local<Chess>}, .name = "Local"});
  std::vector<Report> reports;
  runner.run(job_from_message(to_message(job)),
             {.is_wanted = [&] { return reports.size() < wanted; },
              .report = [&](const Report& report) { reports.push_back(report_from_message(to_message(report))); }});
  return reports;
}

TEST(LocalEngine, PlaysAMateInEitherGame) {
  const Job xiangqi{.number = 7, .task = Task::Move, .fen = "3k5/9/9/9/9/9/9/9/R8/4K4 w", .clocks = {9000, 9000}};
  const Job chess{.number = 8,
                  .task = Task::Move,
                  .game = GameKind::Chess,
                  .fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
                  .moves = {"f2f3", "e7e5", "g2g4"},
                  .clocks = {9000, 9000}};
  for (const auto& [job, mate] : {std::pair(xiangqi, "a1d1"), std::pair(chess, "d8h4")}) {
    const std::vector<Report> reports = reports_of(job, 1);
    ASSERT_EQ(reports.size(), 1U);
    EXPECT_EQ(reports[0].number, job.number);
    EXPECT_EQ(reports[0].move, mate) << reports[0].failure;
  }
}

TEST(LocalEngine, AnalysisReportsItsLinesUntilItIsNoLongerWanted) {
  const std::vector<Report> reports =
      reports_of({.number = 1, .task = Task::Analysis, .fen = to_fen(Position<Xiangqi>::start()), .lines = 3}, 2);
  ASSERT_EQ(reports.size(), 2U);
  EXPECT_FALSE(reports[1].done);
  ASSERT_EQ(reports[1].lines.size(), 3U);
  EXPECT_GT(reports[1].lines[0].depth, reports[0].lines[0].depth);
  EXPECT_TRUE(reports[1].lines[2].score);
  EXPECT_NE(reports[1].lines[0].moves.at(0), reports[1].lines[1].moves.at(0));
}

/// A structured binding does not compile if a member is added, which messages.cpp would otherwise leave out unseen.
TEST(WorkerMessages, CarryEveryMember) {
  const Job job{1, Task::Hint, GameKind::Chess, "fen", {"a", "b"}, 3, true, {4, 5}, 6, 2};
  const auto [number, task, game, fen, moves, level, risky, clocks, increment, lines] =
      job_from_message(to_message(job));
  EXPECT_EQ(std::tie(number, task, game, fen, moves, level, risky, clocks, increment, lines),
            std::tie(job.number, job.task, job.game, job.fen, job.moves, job.level, job.risky_style, job.clocks,
                     job.increment, job.lines));

  const ReportedLine line{
      9, protocol::Score{protocol::Score::Kind::Mate, -3, protocol::Score::Bound::Upper}, {"c"}, 0.25};
  const Report report{1, false, "失败", "move", true, 50, {line, {}}};
  const auto [of, done, failure, move, resigns, percent, found] = report_from_message(to_message(report));
  EXPECT_EQ(std::tie(of, done, failure, move, resigns, percent),
            std::tie(report.number, report.done, report.failure, report.move, report.resigns, report.percent));
  ASSERT_EQ(found.size(), 2U);
  const auto& [depth, score, line_moves, loss] = found[0];
  EXPECT_EQ(std::tie(depth, line_moves, loss), std::tie(line.depth, line.moves, line.loss));
  const auto [kind, value, bound] = score.value();
  EXPECT_EQ(std::tie(kind, value, bound), std::tie(line.score->kind, line.score->value, line.score->bound));
  EXPECT_FALSE(found[1].score || found[1].loss);
}

}  // namespace
}  // namespace chuhe::web_play
