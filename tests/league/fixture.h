#pragma once

#include <gmock/gmock.h>

#include "common/core/strings.h"
#include "common/system/paths.h"
#include "league/results/store.h"
#include "tests/support/run_program.h"
#include "tests/support/scratch.h"

namespace chuhe::league {

using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

inline const std::string kLeague = CHUHE_BIN_DIR "/league";
inline const std::string kMock = CHUHE_BIN_DIR "/chuhe-mock-engine";

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

inline Words words(std::string_view text) {
  const std::vector<std::string_view> views = split_words(text);
  return {views.begin(), views.end()};
}

/// `--engine` for the mock, with its own arguments and then the league's keys.
inline Words mock(std::string_view arguments = "", std::string_view keys = "") {
  const bool ucci = arguments.find("proto=ucci") != std::string_view::npos;
  return Words{"--engine", fmt::format("cmd={} {}", client::shell_quoted(kMock), arguments),
               ucci ? "proto=ucci" : "proto=uci"} +
         words(keys);
}

/// Runs `league` in a folder of its own.
class League : public testing::Test {
 protected:
  test::ProgramRun league(const Words& arguments, std::string_view input = "") const {
    return test::run_program(Words{kLeague} + arguments, input, folder.path());
  }

  /// A match that must end well; gives its games.
  std::vector<PlayedGame> match(const Words& engines, std::string_view options = "--each depth=1 --max-plies 20") {
    database = fmt::format("{}.db", ++matches_);
    last = league(Words{"match", "--db", database} + engines + words(options));
    EXPECT_EQ(last.status, 0) << last.err;
    return games(database);
  }

  std::vector<PlayedGame> games(std::string_view name) const {
    Store store = Store::read(folder.path(name)).value();
    std::vector<PlayedGame> all;
    EXPECT_TRUE(store.for_each_game([&](PlayedGame& game) { return store.load_moves(all.emplace_back(game)); }));
    return all;
  }

  /// All that does not depend on the time.
  Words outlines(std::string_view name) const {
    Words lines;
    for (const PlayedGame& game : games(name)) {
      lines.push_back(fmt::format("{} {}", game.pairing.number, game.ending.reason));
      for (const PlayedMove& move : game.moves) lines.back() += ' ' + move.move;
    }
    return lines;
  }

  test::Scratch folder;
  std::string database;
  test::ProgramRun last;

 private:
  int matches_ = 0;
};

}  // namespace chuhe::league
