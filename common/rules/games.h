#pragma once

// The games that the project knows.

#include "common/rules/chess/position.h"
#include "common/rules/game.h"
#include "common/rules/xiangqi/promotion.h"

namespace chuhe {

static_assert(Game<Xiangqi> && Game<Chess> && Game<Promotion>);

}  // namespace chuhe

/// For explicit instantiations: `CHUHE_FOR_EACH_GAME(M)` is `M(Xiangqi) M(Chess) M(Promotion)`.
#define CHUHE_FOR_EACH_GAME(M) M(Xiangqi) M(Chess) M(Promotion)
