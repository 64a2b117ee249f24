#pragma once

#include "engine/search/limits.h"
#include "engine/search/score.h"

namespace chuhe::engine {

/// What a style adds to the evaluation, for the side that the engine plays.
template <Game G>
Score style_bonus(const Position<G>& pos, Style style, Color engine);

}  // namespace chuhe::engine
