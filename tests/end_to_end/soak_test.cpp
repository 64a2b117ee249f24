// Seeded commands in random order. CHUHE_SOAK_COMMANDS says how many each test sends.

#include <cstdlib>
#include <thread>

#include "tests/end_to_end/host.h"

namespace chuhe::test {
namespace {

using Choices = std::initializer_list<std::string_view>;

/// Sends them in rounds, which `settle` ends and checks, so that neither side's pipe fills.
void soak(Host& engine, Choices common, Choices rare, const std::function<void(const Lines&)>& settle) {
  constexpr int kLongestRound = 40;
  const char* const given = std::getenv("CHUHE_SOAK_COMMANDS");
  Random random(1);
  for (auto left = parse_integer(given != nullptr ? given : "400", 1, 1'000'000'000).value();
       left > 0 && !testing::Test::HasFailure();) {
    Lines round(std::min<std::int64_t>(left, 1 + random.below(kLongestRound)));
    for (std::string& command : round) {
      const Choices& choices = random.below(50) == 0 ? rare : common;
      engine.send(command = choices.begin()[random.below(choices.size())]);
      // So that commands meet searches at every stage.
      if (random.below(4) == 0) std::this_thread::sleep_for(std::chrono::microseconds(random.below(2000)));
    }
    left -= std::ssize(round);
    SCOPED_TRACE(testing::PrintToString(round));
    settle(round);
  }
}

std::ptrdiff_t starting_with(const Lines& lines, std::string_view prefix) {
  return std::ranges::count_if(lines, [&](const std::string& line) { return line.starts_with(prefix); });
}

/// Under UCCI a `stop` while idle gets `nobestmove`, so there every position has to have a move.
void soak_searches(const std::string& protocol, std::string_view other_position) {
  Host engine(protocol);
  const std::string to_marker = fmt::format("info {} unknown command", protocol == "uci" ? "string" : "message");
  soak(engine,
       {"go infinite",
        "go ponder wtime 50 btime 50",
        "go depth 3",
        "go movetime 1",
        "go nodes 300",
        "go mate 1",
        "stop",
        "stop",
        "stop",
        "ponderhit",
        "ponderhit",
        "isready",
        "position startpos",
        other_position,
        "probe startpos",
        "setoption name Threads value 2",
        "setoption name Threads value 1",
        "setoption name Hash value 2",
        "setoption name MultiPV value 2",
        "setoption name MultiPV value 1",
        "setoption promotion false"},
       {"setoption name UCI_Variant value chess", "setoption name UCI_Variant value xiangqi",
        "setoption promotion true", "ucinewgame"},
       [&](const Lines& round) {
         const Lines lines = engine.ask("stop\nmarker", to_marker);
         EXPECT_EQ(starting_with(lines, "bestmove"), starting_with(round, "go"));
         EXPECT_EQ(starting_with(lines, "readyok"), starting_with(round, "isready"));
         EXPECT_EQ(starting_with(lines, "pophash"), starting_with(round, "probe"));
       });
}

TEST(Soak, EveryGoGetsOneAnswerUnderUci) { soak_searches("uci", "position startpos moves h2e2"); }

TEST(Soak, EveryGoGetsOneAnswerUnderUcci) { soak_searches("ucci", "startpos"); }

TEST(Soak, XBoardAnswersEveryPing) {
  Host engine("xboard");
  soak(engine,
       {"go",
        "go",
        "?",
        "?",
        "force",
        "hard",
        "easy",
        "post",
        "nopost",
        "analyze",
        "exit",
        ".",
        "undo",
        "remove",
        "usermove e2e4",
        "usermove h2e2",
        "ping 1",
        "time 20",
        "sd 3",
        "st 0.01",
        "draw",
        "hint",
        "cores 2",
        "cores 1",
        "memory 2",
        "option MultiPV=2",
        "exclude all",
        "playother",
        "result * {over}",
        "setboard x",
        "edit\n."},
       {"new", "new\nvariant xiangqi"}, [&](const Lines& round) {
         EXPECT_EQ(starting_with(engine.until_pong("force"), "pong 1"), starting_with(round, "ping"));
       });
}

}  // namespace
}  // namespace chuhe::test
