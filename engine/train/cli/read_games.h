#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/core/result.h"
#include "common/text/encoding.h"
#include "engine/train/data/played_game.h"

namespace chuhe::train {

/// The usable games of some records.
template <Game G>
struct GamesRead {
  std::vector<PlayedGame<G>> games;
  int exit_status = kExitDone;  ///< tells whether some input was rejected
};

/// Reads files and folders of records in any format, and prints their faults. It leaves out a game that has an error,
/// starts from an invalid position or is not a game of G. It fails if there are paths, but no game is left.
template <Game G>
Result<GamesRead<G>> read_games(std::span<const std::string> paths, std::optional<Encoding> encoding = {});

}  // namespace chuhe::train
