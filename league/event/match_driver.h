#pragma once

#include "common/system/interrupt.h"
#include "league/game/engine_log.h"
#include "league/game/game.h"
#include "league/game/search_lines.h"

// Plays games on several threads, for events and for tuning alike. It starts, retries and restarts the engines.
namespace chuhe::league {

/// A game to be played, with any engine options to set just before it.
struct GameTask {
  Pairing pairing;
  std::array<std::vector<protocol::SetOption>, 2> options{};  ///< by colour
};

/// Says which games to play, and takes their results. The driver makes one call at a time, and stops at an error.
class GameQueue {
 public:
  virtual ~GameQueue() = default;

  /// None if no more games are to be started.
  virtual std::optional<GameTask> next() = 0;
  /// Games may finish in any order.
  virtual Result<> add_result(const PlayedGame& game) = 0;
  /// Called once a second, even during a long game, and once at the end.
  virtual Result<> checkpoint() { return {}; }
};

/// How many games run at once, and who watches them.
struct DriverOptions {
  int concurrency = 1;
  EngineLog* engine_log = nullptr;
  /// Gets a board's game after each move, and null when that game has ended. Called on the board's own thread.
  std::function<void(int board, const PlayedGame*)> on_move;
  /// If set, each move gets its `lines`.
  LineFilter keeps_line;
  milliseconds pause{};  ///< on each board, between two games
};

/// Plays the queue's games until it has no more. An interrupt drops the games in progress. After an error the driver
/// sets the interrupt's flag itself, to end the other games.
Result<> drive_games(const Settings& settings, GameQueue& queue, const Interrupt& interrupt,
                     const DriverOptions& options);

}  // namespace chuhe::league
