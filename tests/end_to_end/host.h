#pragma once

#include <gtest/gtest.h>

#include "common/core/strings.h"
#include "tests/support/child.h"
#include "tests/support/positions.h"

namespace chuhe::test {

inline constexpr const char* kEngine = CHUHE_BIN_DIR "/chuhe";

/// Plays a GUI's part. The engine must exit cleanly in the end, which is also how a sanitizer's report is noticed.
class Host : public Child {
 public:
  explicit Host(const std::string& protocol, const Lines& command = {kEngine}) : Child(command) {
    greeting = protocol == "xboard" ? ask("xboard\nprotover 2", "feature done=1") : ask(protocol, protocol + "ok");
  }
  ~Host() {  // NOLINT(bugprone-exception-escape): a hang ends the test program, as it should
    const Lines rest = finish();
    EXPECT_EQ(exit_status(), 0) << testing::PrintToString(rest);
  }

  Lines ask(std::string_view commands, std::string_view last = "bestmove") {
    send(commands);
    return read_until(last);
  }
  /// What the commands make the engine say, when they start no search.
  Lines replies_to(std::string_view commands) {
    Lines lines = ask(std::string(commands) + "\nisready", "readyok");
    lines.pop_back();
    return lines;
  }

  /// What the commands make it say under XBoard, the moves that they ask for included.
  Lines until_pong(std::string_view commands) {
    Lines lines = ask(std::string(commands) + "\nping 7", "pong 7");
    lines.pop_back();
    return lines;
  }

  Lines greeting;
};

/// The word after `key` in the last line that has it.
inline std::string field(const Lines& lines, std::string_view key) {
  std::string found;
  for (const std::string& line : lines) {
    const auto words = split_words(line);
    for (std::size_t i = 0; i + 1 < words.size(); ++i)
      if (words[i] == key) found = words[i + 1];
  }
  return found;
}

template <Game G = Xiangqi>
bool answers_legally(const Lines& lines, std::string_view moves, std::string_view fen = "") {
  return game<G>(fen, moves).current().is_legal(test::move<G>(field(lines, "bestmove")));
}

}  // namespace chuhe::test
