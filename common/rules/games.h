#pragma once

// The games that the project knows.

#include "common/rules/chess/position.h"
#include "common/rules/game.h"
#include "common/rules/xiangqi/position.h"

namespace chuhe {

static_assert(Game<Xiangqi> && Game<Chess>);

}  // namespace chuhe
