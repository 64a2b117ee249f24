// The session and the review, with an engine that is no process.
#include <thread>

#include <gmock/gmock.h>

#include "common/notation/coordinates.h"
#include "engine/play/session/engine_thread.h"

namespace chuhe::web_play {
namespace {

/// Counts material after its best capture. Its search ends at once, unless it has no limit.
class GreedyEngine final : public client::EngineInterface<Xiangqi> {
 public:
  const client::EngineInfo& info() const override { return info_; }
  client::EngineResult<> set_option(const protocol::SetOption&) override { return {}; }
  client::EngineResult<> check(const client::Request<Xiangqi>&) const override { return {}; }
  client::EngineResult<> new_game(steady_clock::duration) override { return {}; }
  void stop() override { endless_ = false; }

  client::EngineResult<> cancel(steady_clock::duration) override {
    answer_.reset();
    return {};
  }

  void go(const History<Xiangqi>& history, const client::Request<Xiangqi>& request) override {
    EXPECT_FALSE(answer_) << "the last search is still running";
    const Position<Xiangqi>& pos = history.current();
    const auto gain = [&](Xiangqi::Move move) { return value_of(pos.captured(move)); };
    const Xiangqi::Move best = std::ranges::max(pos.legal_moves(), {}, gain);
    int score = gain(best);
    for (const auto square : Xiangqi::Square::all())
      if (const Xiangqi::Piece piece = pos.piece_on(square))
        score += piece.color() == pos.side_to_move() ? value_of(piece) : -value_of(piece);
    answer_ = {.move = best, .lines = {{.score = client::Score{.value = score}, .moves = {best}}}};
    endless_ = !request.is_limited();
  }

  client::EngineResult<std::optional<client::Answer<Xiangqi>>> wait(
      steady_clock::time_point deadline, const client::AnalysisListener<Xiangqi>& listener) override {
    if (listener) listener(answer_.value().lines[0]);
    if (!endless_) return std::exchange(answer_, std::nullopt);
    std::this_thread::sleep_until(deadline);
    return std::nullopt;
  }

 private:
  static int value_of(Xiangqi::Piece piece) { return piece ? Xiangqi::see_value(piece.type()) : 0; }

  client::EngineInfo info_{.name = "Greedy"};
  std::optional<client::Answer<Xiangqi>> answer_;
  bool endless_ = false;
};

class PlayInProcess : public testing::Test {
 protected:
  static PlayConfig greedy_config() {
    PlayConfig config;
    std::get<client::EngineFactory<Xiangqi>>(config.engine_factories) = [] { return std::make_unique<GreedyEngine>(); };
    EXPECT_TRUE(identify_engine(config, GameKind::Xiangqi));
    return config;
  }

  void TearDown() override {
    lock_.unlock();
    shared_.close();
    engine_thread_.join();
  }

  Session<Xiangqi>& session() { return std::get<Session<Xiangqi>>(shared_.session); }

  /// Lets the engine's thread run until `is_done`. The minute is a guard against hangs.
  bool run_until(const std::function<bool()>& is_done) {
    shared_.publish();
    return shared_.changed.wait_for(lock_, std::chrono::minutes(1), is_done);
  }

  SharedState shared_{greedy_config()};
  std::unique_lock<std::mutex> lock_{shared_.mutex};
  std::thread engine_thread_{run_engine_thread, std::ref(shared_)};
};

TEST_F(PlayInProcess, TheEnginePlaysAndReviews) {
  ASSERT_TRUE(shared_.play(record_from_fen("3k5/9/1r7/9/9/9/9/9/R8/4K4 w").value(), {}, "Player"));
  ASSERT_TRUE(session().move("a1b1"));
  ASSERT_TRUE(run_until([&] { return session().cursor().ply() == 2; }));
  EXPECT_EQ(session().cursor().history()->current().last_move().name(), "b7b1");
  EXPECT_EQ(session().cursor().record().tags["Black"], "Greedy L6");

  session().resign();
  ASSERT_TRUE(session().ask_review({}));
  ASSERT_TRUE(run_until([&] { return session().engine_output().review.has_value(); }));
  EXPECT_EQ(session().engine_output().review->grade(0), review::Grade::Blunder);
  EXPECT_EQ(session().engine_output().review->grade(1), review::Grade::Good);
}

TEST_F(PlayInProcess, AnalysisArrivesWhileItRunsAndGivesWayToAHint) {
  shared_.study(record_from_fen("3k5/9/r8/9/9/9/9/9/R8/4K4 w").value());
  session().analyse(1);
  ASSERT_TRUE(run_until([&] { return !session().engine_output().lines.empty(); }));
  EXPECT_EQ(session().current_job_id().task, Task::Analysis);
  session().ask_hint();
  ASSERT_TRUE(run_until([&] { return bool(session().engine_output().hint); }));
  EXPECT_EQ(session().engine_output().hint.name(), "a1a7");
}

}  // namespace
}  // namespace chuhe::web_play
