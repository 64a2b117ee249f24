#pragma once

#include "common/cli/command_line.h"
#include "common/cli/ordered_work.h"
#include "common/rules/game_kind.h"
#include "common/system/host.h"

// Options that mean the same in every program.
namespace chuhe::cli {

inline constexpr Option kGameOption{"game", "GAME", "xiangqi (default) or chess"};

inline GameKind get_game(Arguments& arguments) {
  return arguments.get("game", parse_game_kind<>).value_or(GameKind::Xiangqi);
}

/// `--threads`; one for each processor if it is not given.
inline unsigned get_threads(Arguments& arguments) {
  return unsigned(arguments.integer("threads", 1, 1024).value_or(available_processors()));
}

}  // namespace chuhe::cli
