#include <gtest/gtest.h>

#include "common/protocol/replies.h"

namespace chuhe::protocol {
namespace {

template <class Kind>
Kind parse(std::string_view line) {
  return std::get<Kind>(parse_command(line));
}

TEST(Commands, UnknownWordsAreSkipped) {
  EXPECT_EQ(parse<Go>("please GO quickly depth 3 now").depth, 3);
  EXPECT_EQ(parse<Handshake>("\xEF\xBB\xBFucci\r").protocol, Protocol::Ucci);
  EXPECT_EQ(parse<Unknown>(" what is this ").text, "what is this");
}

TEST(Commands, BothFormsOfSetOption) {
  const auto both = [](std::string_view line) {
    return parse<SetOption>(line).name + '=' + parse<SetOption>(line).value;
  };
  EXPECT_EQ(both("setoption name Move  Overhead value 30"), "Move Overhead=30");
  EXPECT_EQ(both("setoption evalfile my  引擎/value a.net"), "evalfile=my  引擎/value a.net");
  EXPECT_EQ(both("setoption name EvalFile value my  value"), "EvalFile=my  value");
  EXPECT_EQ(both("setoption newgame"), "newgame=");
  EXPECT_EQ(both("setoption"), "=");
}

TEST(Commands, PositionsWithAndWithoutTheirVerb) {
  EXPECT_EQ(parse<SetPosition>("startpos moves h2e2 h9g7").moves, (Words{"h2e2", "h9g7"}));
  EXPECT_FALSE(parse<SetPosition>("position startpos").fen);
  EXPECT_EQ(parse<SetPosition>("fen a/b w moves h2e2").fen, "a/b w");
  EXPECT_EQ(parse<SetPosition>("position").fen, "");
  EXPECT_EQ(parse<Probe>("probe fen a/b b").position.fen, "a/b b");
}

TEST(Commands, GoKeepsItsGoodValuesAndNamesTheBad) {
  const Go go = parse<Go>("go ponder depth x nodes wtime -5 searchmoves h2e2 b2e2 btime 1.5");
  EXPECT_TRUE(go.ponder);
  EXPECT_EQ(go.white.time, 0);
  EXPECT_EQ(go.black.time, 1.5);
  EXPECT_EQ(go.search_moves, (Words{"h2e2", "b2e2"}));
  ASSERT_EQ(go.faults.size(), 2U);
  EXPECT_EQ(go.faults[0].message, "go depth: 'x' is not a whole number");
  EXPECT_EQ(go.faults[1].message, "go nodes: a number is missing");
}

TEST(Commands, BenchTakesPikafishsArguments) {
  EXPECT_FALSE(parse<Bench>("bench").limit);
  const Bench bench = parse<Bench>("bench 64 4 5000 current movetime");
  EXPECT_EQ(bench.hash, "64");
  EXPECT_EQ(bench.threads, "4");
  EXPECT_EQ(bench.limit, 5000);
  EXPECT_EQ(bench.positions, "current");
  EXPECT_EQ(bench.unit, Bench::Unit::MoveTime);
  EXPECT_EQ(parse<Bench>("bench 16 1 deep").fault.value().message, "the limit 'deep' is not a whole number");
  EXPECT_EQ(parse<Bench>("bench 16 1 5 my fens.txt").positions, "my fens.txt");
  EXPECT_EQ(parse<Bench>("bench 16 1 5 \"my fens.txt\" perft").positions, "my fens.txt");
}

TEST(Replies, ScoresInEachProtocol) {
  const auto both = [](Score::Kind kind, int value) {
    const SearchInfo info{.score = {kind, value}};
    return to_line(Protocol::Ucci, info).substr(19) + " | " + to_line(Protocol::Uci, info).substr(19);
  };
  EXPECT_EQ(both(Score::Kind::Centipawns, -450), "-100 | cp -450");
  EXPECT_EQ(both(Score::Kind::Mate, 1), "9999 | mate 1");
  EXPECT_EQ(both(Score::Kind::Mate, 5), "9995 | mate 3");
  EXPECT_EQ(both(Score::Kind::Mate, -2), "-9998 | mate -1");
  EXPECT_EQ(both(Score::Kind::Mate, 0), "-10000 | mate 0");
  EXPECT_EQ(both(Score::Kind::RuleWin, 4), "9896 | cp 19996");
}

TEST(Replies, MovesAndIntents) {
  const BestMove best{"h2e2", "h9g7", BestMove::Intent::Draw};
  EXPECT_EQ(to_line(Protocol::Ucci, best), "bestmove h2e2 ponder h9g7 draw");
  EXPECT_EQ(to_line(Protocol::Uci, best), "bestmove h2e2 ponder h9g7");
  EXPECT_EQ(to_line(Protocol::Ucci, BestMove()), "nobestmove");
  EXPECT_EQ(to_line(Protocol::Uci, BestMove()), "bestmove (none)");
}

TEST(Replies, AUsersTextCannotPassForAMove) {
  EXPECT_EQ(to_line(Protocol::Uci, Message{"a\nbestmove h2e2"}), "info string a\\x0Abest-move h2e2");
}

}  // namespace
}  // namespace chuhe::protocol
