#include "bookmaker/growth/frontier.h"

#include <algorithm>

#include "common/book/mirror_moves.h"

namespace chuhe::bookmaker {
namespace {

/// A search that could be made.
struct Candidate {
  double chance = 0;
  std::uint64_t key = 0;  ///< of the position to search
  std::uint32_t node = 0;
  std::size_t move = 0;  ///< that leads there from the node; one past its last for a search of the node itself
};

template <Game G>
std::vector<typename G::Move> moves_without_score(const GraphNode<G>& node) {
  std::vector<typename G::Move> moves;
  for (const auto move : node.position.legal_moves()) moves.push_back(move);
  for (const GraphMove<G>& known : node.moves)
    if (known.score) {
      std::erase(moves, known.move);
      std::erase(moves, book::mirror_move_of(node.position, known.move));
    }
  return moves;
}

template <Game G>
std::vector<Candidate> find_candidates(const ScoredGraph<G>& graph, std::uint32_t root, const GrowthLimits& limits) {
  const std::vector<Reach> reach = find_reach(graph, {&root, 1}, limits.policy);
  const bool parted = shards_have_parted(graph, limits.shard);
  std::unordered_map<std::uint64_t, Candidate> by_key;
  for (std::uint32_t number = 0; number < reach.size(); ++number) {
    const GraphNode<G>& node = graph.nodes()[number];
    if (reach[number].ply >= limits.max_ply) continue;
    const bool goes_on = reach[number].ply + 1 < limits.max_ply && std::abs(node.score) <= limits.max_score;
    const std::vector<ByColor<double>> flows = flows_from(node, reach[number], limits.policy);
    for (std::size_t index = 0; index < flows.size(); ++index) {
      const bool is_move = index < node.moves.size();
      if (is_move ? !goes_on || node.moves[index].child != kNoChild : node.score > limits.max_score) continue;
      const std::uint64_t key = is_move ? node.moves[index].child_key : node.key;
      // The shards share out the ends of the common lines, and each goes on from its own.
      if (parted && !node.by_shard && int(key % std::uint64_t(limits.shard.count)) != limits.shard.number - 1) continue;
      by_key.try_emplace(key, Candidate{0, key, number, index}).first->second.chance +=
          flows[index][Color::White] + flows[index][Color::Black];
    }
  }
  std::vector<Candidate> candidates;
  for (const auto& [key, candidate] : by_key)
    if (candidate.chance > 0) candidates.push_back(candidate);
  return candidates;
}

}  // namespace

template <Game G>
std::vector<GrowthSearch<G>> next_searches(const ScoredGraph<G>& graph, std::uint32_t root, const GrowthLimits& limits,
                                           std::size_t count) {
  std::vector<Candidate> candidates = find_candidates(graph, root, limits);
  std::ranges::sort(candidates, {}, [](const Candidate& one) { return std::pair(-one.chance, one.key); });
  std::vector<GrowthSearch<G>> searches;
  for (const Candidate& candidate : candidates) {
    if (searches.size() == count) break;
    const GraphNode<G>& node = graph.nodes()[candidate.node];
    if (candidate.move < node.moves.size())
      searches.push_back({canonical_position(node.position.after(node.moves[candidate.move].move))});
    else if (auto others = moves_without_score(node); !others.empty())
      searches.push_back({node.position, std::move(others)});
  }
  return searches;
}

template std::vector<GrowthSearch<Xiangqi>> next_searches(const ScoredGraph<Xiangqi>&, std::uint32_t,
                                                          const GrowthLimits&, std::size_t);
template std::vector<GrowthSearch<Chess>> next_searches(const ScoredGraph<Chess>&, std::uint32_t, const GrowthLimits&,
                                                        std::size_t);

}  // namespace chuhe::bookmaker
