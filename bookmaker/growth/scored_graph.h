#pragma once

#include <unordered_map>

#include "bookmaker/formats/book_file.h"
#include "bookmaker/formats/statistics_database.h"
#include "bookmaker/growth/minimax.h"
#include "common/bookmaking/canonical_key.h"

namespace chuhe::bookmaker {

/// A move that the book has, that a game played, or that the engine chose. It stands for its mirror move too.
template <Game G>
struct GraphMove : StoredMove {
  typename G::Move move;
  std::uint64_t child_key = 0;
  std::uint32_t child = kNoChild;  ///< its position, if that has been searched
  std::int64_t games = 0;
  std::int64_t points = 0;  ///< what the games' results give it by default
  bool is_unsaved = false;
};

/// A searched position, turned as a book stores it.
template <Game G>
struct GraphNode : StoredPosition {
  Position<G> position;
  std::vector<GraphMove<G>> moves;  ///< in order of code
  bool is_unsaved = false;
};

/// The position or its mirror image, whichever a book stores.
template <Game G>
Position<G> canonical_position(const Position<G>& pos);

/// A move of `stored` as a move of `pos`, which is the same position or its mirror image.
template <Game G>
typename G::Move turned_to([[maybe_unused]] const Position<G>& pos, [[maybe_unused]] const Position<G>& stored,
                           typename G::Move move) {
  if constexpr (std::same_as<G, Xiangqi>)
    if (pos.key() != stored.key()) return mirrored(move);
  return move;
}

/// The score of a move of `pos`, among the stored moves of that position.
template <Game G, class Stored>
std::optional<int> score_among(const std::vector<Stored>& moves, const Position<G>& pos, typename G::Move move) {
  const auto stored = std::ranges::find(moves, book::KeyTracker<G>(pos).canonical(move).move, &StoredMove::code);
  return stored == moves.end() ? std::nullopt : stored->score;
}

/// The searched positions of a statistics database, in memory, with the moves between them.
template <Game G>
class ScoredGraph {
 public:
  /// With a book, its weights replace those that are stored. Both arguments must outlive the graph.
  static Result<ScoredGraph> load(StatisticsDatabase& statistics, const BookFile<G>* book = nullptr);

  std::span<const GraphNode<G>> nodes() const { return nodes_; }
  /// `kNoChild` if the position has not been searched.
  std::uint32_t find(std::uint64_t key) const;
  /// The position's node. If it has not been searched, one with the moves of the book and the games.
  Result<GraphNode<G>> node_for(const Position<G>& pos) const;

  /// Adds a canonical position, unless it is there already. Returns its node.
  std::uint32_t add(const Position<G>& pos, const StoredPosition& facts);
  /// Notes a legal move that the engine chose. False if that is nothing new.
  bool add_choice(std::uint32_t node, typename G::Move move, int score);
  void make_root(std::uint32_t node);
  /// Takes over what only the other graph has searched, and ends all shards' claims.
  void merge(const ScoredGraph& other);

  /// Backs the scores up by minimax. Call it after changes.
  void back_up();
  /// As `minimax` numbered them at the last `back_up`.
  std::uint32_t component(std::uint32_t node) const { return components_[node]; }

  /// Writes the changes in one transaction.
  Result<> save();

 private:
  ScoredGraph(StatisticsDatabase& statistics, const BookFile<G>* book) : statistics_(&statistics), book_(book) {}

  Result<> load_position(const StoredPosition& facts, std::string_view fen);
  Result<> add_known_moves(GraphNode<G>& node) const;
  int judge_cycle(std::span<const MinimaxStep> cycle, std::span<const MinimaxNode> plain) const;

  StatisticsDatabase* statistics_;
  const BookFile<G>* book_;
  std::vector<GraphNode<G>> nodes_;
  std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
  std::vector<std::uint32_t> components_;
  Result<> status_;
};

}  // namespace chuhe::bookmaker
