#pragma once

#include "common/protocol/xboard.h"
#include "engine/search/limits.h"

namespace chuhe::engine {

/// XBoard's time control, and the engine's clock under it. The host may correct the clock before each move, or never.
class XBoardClock {
 public:
  /// Starts a period of the time control, after `plies` plies of the game.
  void set(const protocol::xboard::Level& level, int plies);
  void set(protocol::xboard::TimePerMove limit) { per_move_ = limit.time; }
  void set(protocol::xboard::DepthLimit limit);
  void set(protocol::xboard::NodeRate rate) { node_rate_ = rate.per_second; }
  void set(protocol::xboard::TimeLeft left) { left_ = left.time; }
  void new_game();

  /// The limits for the engine's move after `plies` plies.
  Limits limits(int plies) const;
  /// Takes that move's time off the clock, and adds the increment or a new period.
  void spend(int plies, Milliseconds used);

 private:
  int moves_to_go(int plies) const;

  protocol::xboard::Level level_{40, std::chrono::minutes(5)};  // XBoard's own default
  int first_ply_ = 0;
  Milliseconds left_ = level_.period;
  std::optional<Milliseconds> per_move_;
  std::optional<int> depth_;
  std::int64_t node_rate_ = 0;
};

}  // namespace chuhe::engine
