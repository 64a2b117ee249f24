#include "bookmaker/growth/holes.h"

#include <algorithm>
#include <map>

#include "bookmaker/growth/reach.h"
#include "common/bookmaking/canonical_key.h"

namespace chuhe::bookmaker {
namespace {

/// What it costs to be left without a book move, in centipawns. A bad score there adds to it.
constexpr int kCostOfLeaving = 25;

template <Game G>
double badness(const Hole<G>& hole) {
  return hole.chance * (hole.loss > 0 ? hole.loss : kCostOfLeaving + std::max(0, -hole.score.value_or(0)));
}

/// Follows the games of one side's book, ply by ply.
template <Game G>
class HoleFinder {
 public:
  HoleFinder(const BookFile<G>& book, const ScoredGraph<G>* graph, Color side, const HoleLimits& limits)
      : book_(book), graph_(graph), side_(side), limits_(limits) {}

  Result<> find(const Position<G>& root, std::vector<Hole<G>>& found) {
    next_.emplace(0, Visit{root, {}, 1, 1});
    for (int ply = 0; ply < limits_.max_ply && !next_.empty(); ++ply)
      for (const auto& [key, visit] : std::exchange(next_, {})) {
        if (visit.chance < limits_.min_chance) continue;
        if (visit.position.side_to_move() == side_)
          play_book(visit);
        else if (Result<> played = play_replies(visit); !played)
          return played;
      }
    for (auto& [key, hole] : holes_) found.push_back(std::move(hole));
    return {};
  }

 private:
  using Move = typename G::Move;

  /// A position that games come to.
  struct Visit {
    Position<G> position;
    std::vector<Move> line;  // the likeliest way there
    double chance = 0;
    double line_chance = 0;
  };

  const GraphNode<G>* node_of(const Position<G>& pos) const {
    const std::uint32_t number = graph_ ? graph_->find(book::canonical_key(pos)) : kNoChild;
    return number == kNoChild ? nullptr : &graph_->nodes()[number];
  }

  static Visit after(const Visit& visit, Move move, double share) {
    if (book::has_customary_mirror(visit.position, move)) move = book::mirror_move_of(visit.position, move);
    Visit next{visit.position.after(move), visit.line, visit.chance * share, visit.line_chance * share};
    next.line.push_back(move);
    return next;
  }

  void go_on(Visit visit) {
    const auto [place, is_new] = next_.try_emplace(book::canonical_key(visit.position), visit);
    if (is_new) return;
    visit.chance = place->second.chance += visit.chance;
    if (visit.line_chance > place->second.line_chance) place->second = std::move(visit);
  }

  void note(const Visit& visit, std::optional<int> score, int loss) {
    const auto key = std::pair(book::canonical_key(visit.position), loss > 0);
    holes_.try_emplace(key, Hole<G>{side_, visit.line, 0, score, loss}).first->second.chance += visit.chance;
  }

  /// Each with its share. OBK's moves may be played whatever their weight.
  std::vector<std::pair<Move, double>> book_moves(const Position<G>& pos) const {
    std::vector<std::pair<Move, double>> moves;
    double total = 0;
    for (const auto& [move, weight] : book_.probe(pos))
      if (weight > 0 || book_.kind() == book::BookKind::Obk)
        total += moves.emplace_back(move, std::max(weight, 1)).second;
    for (auto& [move, share] : moves) share /= total;
    return moves;
  }

  void play_book(const Visit& visit) {
    const GraphNode<G>* node = node_of(visit.position);
    const auto moves = book_moves(visit.position);
    if (moves.empty() && !visit.line.empty() && visit.position.count_legal_moves() > 0)
      note(visit, node ? std::optional(node->score) : std::nullopt, 0);
    for (const auto& [move, share] : moves) {
      const std::optional<int> score = node ? score_among(node->moves, visit.position, move) : std::nullopt;
      if (score && node->score - *score >= limits_.threshold)
        note(with_best_reply(after(visit, move, share)), score, node->score - *score);
      else
        go_on(after(visit, move, share));
    }
  }

  Visit with_best_reply(const Visit& visit) const {
    const GraphNode<G>* node = node_of(visit.position);
    if (!node || node->moves.empty()) return visit;
    const GraphMove<G>& best = *std::ranges::max_element(node->moves, {}, &GraphMove<G>::score);
    return after(visit, turned_to(visit.position, node->position, best.move), 1);
  }

  Result<> play_replies(const Visit& visit) {
    if (!graph_) {
      for (const auto& [move, share] : book_moves(visit.position)) go_on(after(visit, move, share));
      return {};
    }
    return graph_->node_for(visit.position).map([&](const GraphNode<G>& node) {
      const std::vector<double> chances = move_chances(node, {}, false);
      for (std::size_t index = 0; index < node.moves.size(); ++index)
        go_on(after(visit, turned_to(visit.position, node.position, node.moves[index].move), chances[index]));
    });
  }

  const BookFile<G>& book_;
  const ScoredGraph<G>* graph_;
  Color side_;
  const HoleLimits& limits_;
  std::map<std::uint64_t, Visit> next_;
  std::map<std::pair<std::uint64_t, bool>, Hole<G>> holes_;
};

}  // namespace

template <Game G>
Result<std::vector<Hole<G>>> find_holes(const BookFile<G>& book, const ScoredGraph<G>* graph, const Position<G>& root,
                                        const HoleLimits& limits) {
  std::vector<Hole<G>> holes;
  for (const Color side : kColors)
    if (limits.side.value_or(side) == side)
      if (const Result<> found = HoleFinder<G>(book, graph, side, limits).find(root, holes); !found)
        return fail(found.error());
  std::ranges::stable_sort(holes, std::greater(), badness<G>);
  return holes;
}

template Result<std::vector<Hole<Xiangqi>>> find_holes(const BookFile<Xiangqi>&, const ScoredGraph<Xiangqi>*,
                                                       const Position<Xiangqi>&, const HoleLimits&);
template Result<std::vector<Hole<Chess>>> find_holes(const BookFile<Chess>&, const ScoredGraph<Chess>*,
                                                     const Position<Chess>&, const HoleLimits&);

}  // namespace chuhe::bookmaker
