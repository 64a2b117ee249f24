#pragma once

#include "common/rules/games.h"

// The hand-crafted evaluation (HCE).
namespace chuhe::engine {

/// Which terms the HCE uses. Each level includes those before it.
enum class HceDetail : std::uint8_t { Placement, Mobility, Full };

/// The score for the side to move.
int evaluate_hce(const Position<Xiangqi>& pos, HceDetail detail = HceDetail::Full);
int evaluate_hce(const Position<Chess>& pos, HceDetail detail = HceDetail::Full);

/// What one group of terms adds to the score, from Red's or White's side.
struct HcePart {
  std::string_view name;
  int score;
};

std::vector<HcePart> hce_parts(const Position<Xiangqi>& pos);
std::vector<HcePart> hce_parts(const Position<Chess>& pos);

}  // namespace chuhe::engine
