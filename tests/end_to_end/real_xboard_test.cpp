// XBoard itself, on a virtual screen, referees a game between two Chuhes.

#include <cstdlib>

#include "common/notation/move_text.h"
#include "common/rules/judge.h"
#include "tests/end_to_end/host.h"
#include "tests/support/run_program.h"
#include "tests/support/scratch.h"

namespace chuhe::test {
namespace {

/// The words of a PGN file outside tags and comments.
Lines movetext_of(std::string pgn) {
  for (std::size_t open = 0; (open = pgn.find_first_of("[{")) != std::string::npos;)
    pgn.erase(open, pgn.find(pgn[open] == '[' ? ']' : '}', open) - open + 1);
  const auto words = split_words(pgn);
  return {words.begin(), words.end()};
}

template <Game G>
void play_under_xboard(const std::string& variant) {
  const Scratch scratch;
  const auto run = [&](Lines command) {
    // Debian keeps XBoard among the games.
    const Lines setting{"env", "HOME=" + scratch.path(),
                        fmt::format("PATH={}:{}:/usr/games", CHUHE_BIN_DIR, std::getenv("PATH"))};
    command.insert(command.begin(), setting.begin(), setting.end());
    return run_program(command, "", scratch.path());
  };
  if (run({"sh", "-c", "command -v xboard && command -v Xvfb"}).status != 0) {
    ASSERT_EQ(std::getenv("CHUHE_REQUIRE_BROWSER"), nullptr) << "xboard or xvfb is missing";
    GTEST_SKIP() << "needs the packages xboard and xvfb";
  }
  // It takes a free display, tells its number, and ends when XBoard does.
  Child screen({"/bin/sh", "-c", "exec Xvfb -displayfd 1 -nolisten tcp -terminate 2>/dev/null"});
  const std::string display = "DISPLAY=:" + screen.read_until("").back();
  // The deeper engine wins soon. XBoard forfeits an illegal move or a false claim.
  Lines command{display, "timeout", "120", "xboard", "-variant", variant};
  for (const std::string_view word : split("-fcp|chuhe|-firstInitString|new\nsd 9\n|-firstOptions|OwnBook=0|"
                                           "-scp|chuhe|-secondInitString|new\nsd 1\n|-secondOptions|OwnBook=0|"
                                           "-matchGames|1|-saveGameFile|game.pgn|-testClaims|true|-noGUI|-xponder|"
                                           "-xexit|-soundProgram||-saveSettingsOnExit|false",
                                           '|'))
    command.emplace_back(word);
  const ProgramRun xboard = run(command);
  ASSERT_EQ(xboard.status, 0) << xboard.err;
  screen.finish();

  const std::string pgn = scratch.read("game.pgn");
  SCOPED_TRACE(pgn);
  EXPECT_NE(pgn.find("[White \"Chuhe "), std::string::npos);
  const Lines words = movetext_of(pgn);
  ASSERT_FALSE(words.empty());
  History<G> played;
  for (const std::string& word : std::span(words).first(words.size() - 1)) {
    if (word.ends_with('.')) continue;
    const auto move = read_move(played.current(), word);
    ASSERT_TRUE(move) << move.error().message;
    played.push(*move);
  }
  EXPECT_EQ(words.back(), "1-0");
  EXPECT_EQ(judge(played).outcome, Outcome::WhiteWins);
}

TEST(RealXBoard, PlaysAGameOfChess) { play_under_xboard<Chess>("normal"); }

TEST(RealXBoard, PlaysAGameOfXiangqi) { play_under_xboard<Xiangqi>("xiangqi"); }

}  // namespace
}  // namespace chuhe::test
