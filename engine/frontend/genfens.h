#pragma once

#include <span>
#include <string>

#include "common/rules/game_kind.h"
#include "engine/frontend/core/output.h"

namespace chuhe::engine {

/// What the words of `genfens` ask for.
struct GenfensPlan {
  GameKind kind;
  std::int64_t count = 0;
  std::int64_t seed = 0;
  std::string book;
  std::int64_t plies = 8;  // or one more, so that either side may be to move
  std::int64_t nodes = 2000;
  std::int64_t max_score = 400;
};

/// The arguments begin with the word `genfens`.
Result<GenfensPlan> parse_genfens(std::span<const std::string_view> arguments, GameKind kind);

/// OpenBench's request for openings: `genfens N seed S book None|FILE`, then any of `plies N`, `nodes N`, `maxscore N`
/// and `game NAME`. The words may share arguments, and a last `quit` is ignored. Prints each position as
/// `info string genfens FEN`. The same words give the same positions.
Result<> genfens(std::span<const std::string_view> arguments, GameKind kind, const Output& output);

}  // namespace chuhe::engine
