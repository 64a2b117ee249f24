#pragma once

#include "common/rules/games.h"
#include "common/rules/history.h"

namespace chuhe::league {

/// A position of a test suite, with what is known of its answer.
template <Game G>
struct TestPosition {
  std::size_t line = 0;
  Position<G> position;
  std::vector<typename G::Move> best;
  std::vector<typename G::Move> avoided;
  std::optional<int> mate_moves;
  std::string id;

  bool has_answer() const { return !best.empty() || !avoided.empty() || mate_moves; }
};

/// The contents of a suite file.
template <Game G>
struct Suite {
  std::vector<TestPosition<G>> positions;
  std::vector<Error> faults;  ///< one for each line that was left out, with its place
};

/// Reads lines of EPD (`bm`, `am`, `dm`, `id`), or of ElephantEye's form: a move, then a FEN.
template <Game G>
Result<Suite<G>> read_suite(const std::string& path);

}  // namespace chuhe::league
