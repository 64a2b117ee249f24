#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/core/strings.h"
#include "tests/support/run_program.h"
#include "tests/support/scratch.h"

namespace chuhe::test {

inline std::string pgn(std::string_view moves, std::string_view result = "1/2-1/2", std::string_view tags = "") {
  return fmt::format("[Event \"e\"]\n{}[Result \"{}\"]\n\n{} {}\n\n", tags, result, moves, result);
}

class Bookmaker : public testing::Test {
 protected:
  /// Runs the program in the scratch folder. Words are split at spaces; within one, a `+` stands for a space.
  ProgramRun run(std::string_view line, std::string_view input = "") const {
    std::vector<std::string> words = {CHUHE_BIN_DIR "/bookmaker"};
    for (const std::string_view word : split_words(line)) std::ranges::replace(words.emplace_back(word), '+', ' ');
    return run_program(words, input, scratch.path());
  }

  /// What a command that has to succeed prints: its results, then its messages.
  std::string done(std::string_view line, std::string_view input = "") const {
    const ProgramRun ran = run(line, input);
    EXPECT_EQ(ran.status, 0) << line << '\n' << ran.err;
    return ran.out + ran.err;
  }

  std::string refusal(std::string_view line) const {
    const ProgramRun ran = run(line);
    EXPECT_EQ(ran.status, 2) << line;
    return ran.err;
  }

  /// "h2e2 3, b2e2 3".
  std::string probe(std::string_view book, std::string_view moves = "") const {
    const ProgramRun ran = run(fmt::format("probe {} --moves +{}", book, moves));
    EXPECT_EQ(ran.status, 0) << ran.err;
    std::string listing;
    for (const std::string_view line : split(ran.out, '\n'))
      if (const auto words = split_words(line); !words.empty())
        listing += fmt::format("{}{} {}", listing.empty() ? "" : ", ", words[0], words[1]);
    return listing;
  }

  Scratch scratch;
};

}  // namespace chuhe::test
