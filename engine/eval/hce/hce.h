#pragma once

#include "common/rules/games.h"

namespace chuhe::engine {

/// How much the hand-written evaluation looks at. Each level includes those before it.
enum class HceDetail : std::uint8_t { Placement, Mobility, Full };

/// For the side to move.
int evaluate_hce(const Position<Xiangqi>& pos, HceDetail detail = HceDetail::Full);
int evaluate_hce(const Position<Chess>& pos, HceDetail detail = HceDetail::Full);

/// What one kind of term adds to it, for the first mover.
struct HcePart {
  std::string_view name;
  int score;
};

std::vector<HcePart> hce_parts(const Position<Xiangqi>& pos);
std::vector<HcePart> hce_parts(const Position<Chess>& pos);

}  // namespace chuhe::engine
