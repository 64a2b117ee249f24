#pragma once

#include "common/record/record.h"
#include "league/game/game.h"

namespace chuhe::league {

/// A game with its tags, its opening's name and the reason for its result. Fails if a stored move is damaged.
Result<AnyRecord> to_record(const Settings& settings, const PlayedGame& game, bool with_scores);

/// The positions of a game that has its moves.
template <Game G>
Result<History<G>> replay(const Settings& settings, const PlayedGame& game);

}  // namespace chuhe::league
