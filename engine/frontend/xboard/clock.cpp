#include "engine/frontend/xboard/clock.h"

#include "engine/search/time_manager.h"

namespace chuhe::engine {

void XBoardClock::set(const protocol::xboard::Level& level, int plies) {
  level_ = level;
  first_ply_ = plies;
  left_ = level.period;
  per_move_.reset();
}

void XBoardClock::set(protocol::xboard::DepthLimit limit) {
  depth_ = limit.plies > 0 ? std::optional(std::min(limit.plies, kMaxDepth)) : std::nullopt;
}

void XBoardClock::new_game() {
  first_ply_ = 0;
  left_ = level_.period;
  depth_.reset();
  node_rate_ = 0;
}

int XBoardClock::moves_to_go(int plies) const {
  return level_.moves == 0 ? 0 : level_.moves - std::max(plies - first_ply_, 0) / 2 % level_.moves;
}

Limits XBoardClock::limits(int plies) const {
  constexpr Milliseconds kLargestMargin(50);
  Limits limits{.depth = depth_};
  const GameClock clock{left_, level_.increment, moves_to_go(plies)};
  if (node_rate_ > 0) {
    const std::chrono::duration<double> time = per_move_ ? *per_move_ : budget_for(clock, {}, false).soft;
    limits.nodes = std::uint64_t(std::clamp(time.count() * double(node_rate_), 1.0, 1e18));
  } else if (per_move_) {
    limits.move_time = *per_move_ - std::min(*per_move_ / 10, kLargestMargin);  // the host calls the flag at `st`
  } else {
    limits.clock = clock;
  }
  return limits;
}

void XBoardClock::spend(int plies, Milliseconds used) {
  left_ = std::max(left_ - used, Milliseconds(0)) + level_.increment;
  if (moves_to_go(plies) == 1) left_ += level_.period;
}

}  // namespace chuhe::engine
