#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/search/observer.h"

namespace chuhe::engine {

/// A legal move at the root, with what the iterations so far have found out about it.
template <Game G>
struct RootMove {
  Line<G> line;                    ///< its PV, from the last search that gave it a score
  Score score = -kInfinite;        ///< in this iteration, or -kInfinite where another move was better
  Score average_score = kNoScore;  ///< over recent iterations; the centre of its aspiration window
  Score noise = 0;                 ///< root noise, which is in `score` and `average_score` but not in `line`
  std::uint64_t nodes = 0;
  int tb_rank = 0;                        ///< by the endgame tables; only moves of equal rank compete in the search
  Score tb_score = kNoScore;              ///< by the endgame tables, if it is certain
  std::vector<typename G::Move> tb_mate;  ///< the whole line, where `tb_score` is a mate

  typename G::Move move() const { return line.moves.front(); }
};

/// A stable sort: by the endgame tables' rank, then by score.
template <Game G>
void sort_root_moves(std::span<RootMove<G>> moves) {
  const auto better = [](const RootMove<G>& a, const RootMove<G>& b) {
    return a.tb_rank != b.tb_rank ? a.tb_rank > b.tb_rank : a.score > b.score;
  };
  for (auto move = moves.begin(); move != moves.end(); ++move)
    std::rotate(std::upper_bound(moves.begin(), move, *move, better), move, move + 1);
}

/// Adds root noise to a score, or takes it off if `noise` is negative. Wins and losses stay as they are.
constexpr Score with_noise(Score score, Score noise) { return is_decisive(score) ? score : score + noise; }

}  // namespace chuhe::engine
