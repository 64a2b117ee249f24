#pragma once

#include <span>

#include "common/rules/game_kind.h"
#include "engine/frontend/core/output.h"

namespace chuhe::engine {

/// OpenBench's request for openings: `genfens N seed S book None|FILE`, then any of `plies N`, `nodes N`, `maxscore N`
/// and `game NAME`. The words may share arguments, and a last `quit` is ignored. Prints each position as
/// `info string genfens FEN`. The same words give the same positions.
Result<> genfens(std::span<const std::string_view> arguments, GameKind kind, const Output& output);

}  // namespace chuhe::engine
