#pragma once

#include "common/rules/game.h"

namespace chuhe {

/// The number of legal move sequences of exactly `depth` plies. Repetition and draws are ignored.
template <Game G>
std::uint64_t perft(const Position<G>& pos, int depth) {
  if (depth <= 1) return depth == 1 ? pos.count_legal_moves() : 1;
  std::uint64_t leaves = 0;
  for (const auto move : pos.legal_moves()) leaves += perft(pos.after(move), depth - 1);
  return leaves;
}

}  // namespace chuhe
