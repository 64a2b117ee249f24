#include "bookmaker/growth/reach.h"

#include <algorithm>
#include <numeric>

namespace chuhe::bookmaker {
namespace {

/// An opponent plays the engine's best move as often as if this many more games had.
constexpr double kEngineGames = 2;
/// The engine's next choice is expected to score this much below its last one.
constexpr int kNextChoiceLoss = 30;
/// An unsearched move may well be the best, but by no more than this.
constexpr int kLargestGain = 100;

}  // namespace

template <Game G>
std::vector<double> move_chances(const GraphNode<G>& node, const Policy& policy, bool by_book) {
  const bool has_weights = std::ranges::any_of(node.moves, [](const auto& move) { return move.weight > 0; });
  const bool has_games = std::ranges::any_of(node.moves, [](const auto& move) { return move.games > 0; });
  // An opponent is less choosy than the book.
  const int temperature = by_book ? policy.temperature : 2 * policy.temperature;
  const double engine_share = by_book ? book::kScorePoints : kEngineGames;

  std::vector<double> chances;
  int last_choice = node.searched;
  for (const GraphMove<G>& move : node.moves) {
    const int loss = move.score ? node.score - *move.score : policy.temperature;
    const double factor = book::score_factor(loss, temperature);
    const auto points = double(has_weights ? move.weight : std::max<std::int64_t>(move.points, 0));
    if (!by_book)
      chances.push_back(double(has_games ? move.games : move.weight) + (move.score ? engine_share * factor : 0));
    else if (policy.explores || points > 0 || loss == 0)
      chances.push_back((points + (move.score ? engine_share : 0)) * factor);
    else
      chances.push_back(0);
    last_choice = std::min(last_choice, move.searched.value_or(kWinScore));
  }
  const int next_loss = std::max(node.score - last_choice + kNextChoiceLoss, -kLargestGain);
  chances.push_back(by_book && !policy.explores ? 0 : engine_share * book::score_factor(next_loss, temperature));
  const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
  for (double& chance : chances) chance = total > 0 ? chance / total : 0;
  return chances;
}

template <Game G>
std::vector<ByColor<double>> flows_from(const GraphNode<G>& node, const Reach& reach, const Policy& policy) {
  std::vector<ByColor<double>> flows(node.moves.size() + 1);
  for (const Color side : kColors) {
    const std::vector<double> chances = move_chances(node, policy, side == node.position.side_to_move());
    for (std::size_t index = 0; index < flows.size(); ++index) flows[index][side] = reach.chance[side] * chances[index];
  }
  return flows;
}

template <Game G>
std::vector<Reach> find_reach(const ScoredGraph<G>& graph, std::span<const std::uint32_t> roots, const Policy& policy) {
  std::vector<Reach> reach(graph.nodes().size());
  std::vector<std::uint32_t> queue(roots.begin(), roots.end());
  for (const std::uint32_t root : roots) {
    reach[root].ply = 0;
    for (const Color side : kColors) reach[root].chance[side] = policy.side.value_or(side) == side ? 1 : 0;
  }
  for (std::size_t next = 0; next < queue.size(); ++next)
    for (const GraphMove<G>& move : graph.nodes()[queue[next]].moves)
      if (move.child != kNoChild && reach[move.child].ply == INT32_MAX) {
        reach[move.child].ply = reach[queue[next]].ply + 1;
        queue.push_back(move.child);
      }

  // Parents go first. Within a component, the positions nearer to the root count as the parents.
  std::ranges::stable_sort(queue, std::greater(), [&](std::uint32_t number) { return graph.component(number); });
  std::vector<bool> is_done(reach.size());
  for (const std::uint32_t number : queue) {
    const GraphNode<G>& node = graph.nodes()[number];
    is_done[number] = true;
    const std::vector<ByColor<double>> flows = flows_from(node, reach[number], policy);
    for (std::size_t index = 0; index < node.moves.size(); ++index)
      if (const std::uint32_t child = node.moves[index].child; child != kNoChild && !is_done[child])
        for (const Color side : kColors) reach[child].chance[side] += flows[index][side];
  }
  return reach;
}

template std::vector<double> move_chances(const GraphNode<Xiangqi>&, const Policy&, bool);
template std::vector<double> move_chances(const GraphNode<Chess>&, const Policy&, bool);
template std::vector<ByColor<double>> flows_from(const GraphNode<Xiangqi>&, const Reach&, const Policy&);
template std::vector<ByColor<double>> flows_from(const GraphNode<Chess>&, const Reach&, const Policy&);
template std::vector<Reach> find_reach(const ScoredGraph<Xiangqi>&, std::span<const std::uint32_t>, const Policy&);
template std::vector<Reach> find_reach(const ScoredGraph<Chess>&, std::span<const std::uint32_t>, const Policy&);

}  // namespace chuhe::bookmaker
