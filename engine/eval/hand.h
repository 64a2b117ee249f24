#pragma once

#include "common/rules/games.h"

namespace chuhe::engine {

/// How much the hand-written evaluation looks at. Each level includes those before it.
enum class HandDetail : std::uint8_t { Placement, Mobility, Full };

/// For the side to move.
int evaluate_by_hand(const Position<Xiangqi>& pos, HandDetail detail = HandDetail::Full);
int evaluate_by_hand(const Position<Chess>& pos, HandDetail detail = HandDetail::Full);

/// What one kind of term adds to it, for the first mover.
struct HandPart {
  std::string_view name;
  int score;
};

std::vector<HandPart> hand_parts(const Position<Xiangqi>& pos);
std::vector<HandPart> hand_parts(const Position<Chess>& pos);

}  // namespace chuhe::engine
