#include "bookmaker/growth/scored_cut.h"

#include <algorithm>

#include "bookmaker/growth/reach.h"

namespace chuhe::bookmaker {

template <Game G>
ScoredCut<G>::ScoredCut(const ScoredGraph<G>& graph, const book::CutOptions& options,
                        std::optional<std::size_t> positions, bool limits_plies, book::BookCutter& cutter)
    : cutter_(cutter), takes_other_positions_(!positions) {
  std::vector<std::uint32_t> roots;
  for (std::uint32_t number = 0; number < graph.nodes().size(); ++number)
    if (graph.nodes()[number].is_root) roots.push_back(number);
  // A root that lies in the lines from the start has its ply and its chance from there.
  if (const std::uint32_t start = graph.find(book::canonical_key(Position<G>::start()));
      start != kNoChild && roots.size() > 1) {
    const std::vector<Reach> from_start = find_reach(graph, {&start, 1}, {});
    std::erase_if(roots, [&](std::uint32_t root) { return root != start && from_start[root].ply != Reach().ply; });
  }
  const std::vector<Reach> reach = find_reach(graph, roots, {options.temperature, options.side, false});
  for (std::size_t number = 0; number < reach.size(); ++number) {
    const GraphNode<G>& node = graph.nodes()[number];
    const Color mover = node.position.side_to_move();
    const int ply = limits_plies ? std::min(reach[number].ply, book::kLastPly) + 1 : 0;
    if (!positions || (ply <= options.max_ply && reach[number].chance[mover] > 0))
      chosen_.push_back({&node, ply, reach[number].chance[mover]});
  }
  if (positions && *positions < chosen_.size()) {
    std::ranges::sort(chosen_, {}, [](const Chosen& one) { return std::pair(-one.chance, one.node->key); });
    chosen_.resize(*positions);
  }
  std::ranges::sort(chosen_, std::greater(), [](const Chosen& one) { return one.node->key; });
}

template <Game G>
void ScoredCut<G>::add(const book::MoveCount& count) {
  for (; !chosen_.empty() && chosen_.back().node->key < count.key; chosen_.pop_back()) add_scores(chosen_.back());
  if (takes_other_positions_ || (!chosen_.empty() && chosen_.back().node->key == count.key)) cutter_.add(count);
}

template <Game G>
void ScoredCut<G>::finish() {
  for (; !chosen_.empty(); chosen_.pop_back()) add_scores(chosen_.back());
}

template <Game G>
void ScoredCut<G>::add_scores(const Chosen& chosen) {
  const book::KeyTracker<G> tracker(chosen.node->position);
  for (const GraphMove<G>& move : chosen.node->moves) {
    if (!move.score && move.prior == 0) continue;
    const book::CanonicalMove canonical = tracker.canonical(move.move);
    cutter_.add_score({.key = canonical.key,
                       .obk_key = canonical.obk_key,
                       .move = canonical.move,
                       .ply = chosen.ply,
                       .mover = tracker.side_to_move(),
                       .symmetric = canonical.symmetric},
                      {move.score, move.prior});
  }
}

template class ScoredCut<Xiangqi>;
template class ScoredCut<Chess>;

}  // namespace chuhe::bookmaker
