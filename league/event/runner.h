#pragma once

#include "league/game/referee.h"
#include "league/game/transcript.h"
#include "league/results/store.h"

namespace chuhe::league {

struct RunOptions {
  int concurrency = 1;
  Transcript* transcript = nullptr;
  /// Set from outside to end the run; the games in progress are dropped. The runner sets it too, after an error.
  std::atomic<bool>* interrupt = nullptr;
  /// A game with a clock or a fault during which this rises is played again.
  const std::atomic<int>* continuations = nullptr;
  /// A game in progress on a board, or null when the board falls idle. Called on each board's own thread.
  std::function<void(int board, const PlayedGame*)> on_move;
  /// After a game is stored; one call at a time. An error ends the run.
  std::function<Result<>(const PlayedGame&, const Standings&)> on_game;
};

/// Plays the games that the store lacks, until the schedule ends or the SPRT decides.
Result<> play_games(Store& store, const RunOptions& options);

}  // namespace chuhe::league
