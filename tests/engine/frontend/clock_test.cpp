// Whole games on a simulated clock, which each protocol's host reports in its own way.

#include "engine/frontend/xboard/clock.h"

#include <functional>

#include <gtest/gtest.h>

#include "common/core/strings.h"
#include "engine/frontend/core/translate.h"
#include "engine/search/time_manager.h"

namespace chuhe::engine {
namespace {

using namespace std::chrono_literals;
using Time = decltype(TimeBudget::soft);
using TimeControl = protocol::xboard::Level;

constexpr Time kDelay = 30ms;
constexpr Time kCostOfAnyMove = 0.15ms;  // the dialogue, and the first iteration
constexpr Milliseconds kOverhead = 10ms;

/// The clock as the engine understands it, when the host has so much left after so many of the engine's moves.
using ClockReader = std::function<GameClock(const TimeControl&, Milliseconds left, int moves)>;

GameClock read_go(const std::string& clock, const TimeControl& control, int moves) {
  const std::string period =
      control.moves > 0 ? fmt::format(" movestogo {}", control.moves - moves % control.moves) : "";
  const auto go = std::get<protocol::Go>(protocol::parse_command("go " + clock + period));
  return to_limits(go, Color::Black, true).clock.value();
}

GameClock by_uci(const TimeControl& control, Milliseconds left, int moves) {
  return read_go(fmt::format("wtime 99999 btime {} binc {}", left.count(), control.increment.count()), control, moves);
}

GameClock by_ucci(const TimeControl& control, Milliseconds left, int moves) {
  return read_go(fmt::format("time {} increment {}", left.count(), control.increment.count()), control, moves);
}

GameClock by_xboard(const TimeControl& control, Milliseconds left, int moves) {
  XBoardClock clock;
  clock.set(control, 0);
  clock.set(std::get<protocol::xboard::TimeLeft>(protocol::xboard::parse_command(fmt::format("time {}", left / 10ms))));
  return clock.limits(2 * moves).clock.value();
}

/// The extremes of a simulated game's clock.
struct ClockRecord {
  Time least_left = Time::max();  // as a move is made, before the increment
  Time least_soft_limit = Time::max();
  Time left_at_end{};
};

/// Each move takes between `least_use` and `most_use` times its soft limit, within the hard one.
ClockRecord play(const TimeControl& control, const ClockReader& read, int moves, double least_use, double most_use) {
  Random random(7);
  ClockRecord record;
  Time left = control.period;
  for (int move = 0; move < moves; ++move) {
    const GameClock clock = read(control, std::chrono::floor<Milliseconds>(left), move);
    const TimeBudget budget = budget_for(clock, kOverhead, false);
    left -=
        kCostOfAnyMove + std::min(budget.hard, budget.soft * (least_use + random.fraction() * (most_use - least_use)));
    record.least_left = std::min(record.least_left, left);
    record.least_soft_limit = std::min(record.least_soft_limit, budget.soft);
    left += control.increment;
    if (control.moves > 0 && (move + 1) % control.moves == 0) left += control.period;
  }
  record.left_at_end = left;
  return record;
}

TEST(SimulatedClock, AShortDelayAtAnyMoveOfALongGameLosesNothing) {
  for (const ClockReader read : {by_uci, by_ucci, by_xboard})
    for (const TimeControl& control : {TimeControl{0, 1s}, TimeControl{0, 10s}, TimeControl{0, 300s},
                                       TimeControl{0, 1s, 10ms}, TimeControl{0, 3s, 30ms}, TimeControl{40, 1s}}) {
      SCOPED_TRACE(fmt::format("{}/{}+{}", control.moves, control.period.count(), control.increment.count()));
      EXPECT_GT(play(control, read, 250, 0.5, 3.5).least_left, kDelay);
      EXPECT_GT(play(control, read, 150, 10, 10).least_left, kDelay);  // every move runs to its hard limit
    }
}

TEST(SimulatedClock, OneSecondLeavesSomeTimeForEveryMoveOfALongGame) {
  for (const ClockReader read : {by_uci, by_ucci, by_xboard}) {
    EXPECT_GT(play({0, 1s}, read, 90, 0.5, 3.5).least_soft_limit, 5 * kCostOfAnyMove);
    EXPECT_GT(play({0, 1s}, read, 150, 0.5, 3.5).least_soft_limit, kCostOfAnyMove);
  }
}

TEST(SimulatedClock, AGameOfUsualLengthUsesMostOfIt) {
  for (const Milliseconds period : {1s, 10s, 300s})
    EXPECT_LT(play({0, period}, by_uci, 70, 0.5, 3.5).left_at_end, period / 4);
}

TEST(SimulatedClock, AnIncrementRefillsTheReserveWhileTheEngineGoesOnThinking) {
  const ClockRecord record = play({0, 20ms, 10ms}, by_uci, 10, 10, 10);
  EXPECT_GT(record.least_soft_limit, 1ms);
  EXPECT_GT(record.left_at_end, kDelay + kOverhead);
}

}  // namespace
}  // namespace chuhe::engine
