#pragma once

#include "league/event/conventions.h"

namespace chuhe::league {

/// Those of an event that was started with fastchess's flags.
inline constexpr Conventions kFastchessConventions{.setting = "fastchess",
                                                   .takes_scores_as_given = true,
                                                   .prefers_exact_scores = true,
                                                   .counts_moves_as_fastchess = true,
                                                   .skips_unused_positions = true};

}  // namespace chuhe::league
