#include "common/collection/explorer.h"

#include <map>

#include "common/collection/position_key.h"

namespace chuhe::collection {
namespace {

/// Builds the tree level by level, so that a position which several lines reach gets its replies on the shortest.
template <Game G>
class TreeExplorer {
 public:
  TreeExplorer(MoveSource<G>& source, const History<G>& game, const ExploreOptions& options)
      : source_(source), options_(options), line_(line_from_start(game)), positions_{game.current()}, nodes_{kRoot} {
    expanded_.emplace(shared_key(game.current()), kRoot);
  }

  Result<std::vector<ExploredMove<G>>> run() {
    for (int level = 1; level <= options_.levels && !nodes_.empty(); ++level) {
      const std::vector<Position<G>> positions = std::exchange(positions_, {});
      const std::vector<NodeId> parents = std::exchange(nodes_, {});
      Result<std::vector<PlayedMoves<G>>> found = source_.moves_in(positions);
      if (!found) return fail(found.error());
      for (std::size_t i = 0; i < parents.size(); ++i) {
        add_moves(parents[i], positions[i], std::move((*found)[i]), level);
        if (tree_.move_count() > kMostExploredMoves)
          return fail("the tree has more than {} moves; ask for fewer levels", kMostExploredMoves);
      }
    }
    std::vector<ExploredMove<G>> moves;
    for (NodeId node = tree_.next(kRoot); node != kNoNode; node = tree_.next(node)) {
      const auto twin = twins_.find(node);
      moves.push_back(tree_.move(node));
      moves.back().transposes = twin != twins_.end() && tree_.first_child(twin->second) != kNoNode;
    }
    return moves;
  }

 private:
  static Key shared_key(const Position<G>& pos) { return PositionKey<G>(pos.setup()).shared(); }
  static double amount(const PlayedMove<G>& played) {
    return double(played.score.games()) + double(std::max(played.weight, 0));
  }

  void add_moves(NodeId parent, const Position<G>& pos, PlayedMoves<G> moves, int level) {
    // A key leaves out the rights of chess.
    std::erase_if(moves, [&](const PlayedMove<G>& played) { return !pos.is_legal(played.move); });
    std::ranges::stable_sort(moves, std::greater(), amount);
    double total = 0;
    for (const PlayedMove<G>& played : moves) total += amount(played);
    moves.resize(std::min(moves.size(), options_.most_moves));
    for (const PlayedMove<G>& played : moves) {
      if (played.score.games() < options_.min_games) continue;
      const Position<G> after = pos.after(played.move);
      const NodeId node =
          tree_.add(parent, {played, level, pos.side_to_move(), pos.fullmove_number(),
                             write_move(pos, played.move, options_.notation),
                             total > 0 ? 100 * amount(played) / total : 0, opening_after(parent, played, after)});
      if (level == options_.levels) continue;
      if (const auto [first, is_new] = expanded_.emplace(shared_key(after), node); !is_new) {
        twins_.emplace(node, first->second);
        continue;
      }
      positions_.push_back(after);
      nodes_.push_back(node);
    }
  }

  const EccoOpening* opening_after(NodeId parent, const PlayedMove<G>& played, const Position<G>& after) {
    if constexpr (std::same_as<G, Xiangqi>) {
      if (!line_) return opening_by_example(played, shared_key(after));
      std::vector<Xiangqi::Move> line = {played.move};
      for (NodeId node = parent; node != kRoot; node = tree_.parent(node)) line.push_back(tree_.move(node).move);
      line.insert(line.end(), line_->rbegin(), line_->rend());
      std::ranges::reverse(line);
      return &classify_opening(line);
    }
    return nullptr;
  }

  /// A FEN alone does not tell the opening, so this takes that of a game which reached the position.
  const EccoOpening* opening_by_example(const PlayedMove<G>& played, Key wanted)
    requires std::same_as<G, Xiangqi>
  {
    const EccoOpening* opening = nullptr;
    for (const std::int64_t number : played.examples) {
      if (number == 0 || opening) continue;
      const std::vector<Xiangqi::Move> line = source_.example_line(number);
      for_each_key<G>(Position<G>::start().setup(), line, [&](int ply, const auto&, const PositionKey<G>& key, auto) {
        if (ply > 0 && key.shared() == wanted) opening = &classify_opening(std::span(line).first(ply));
        return opening == nullptr;
      });
    }
    return opening;
  }

  MoveSource<G>& source_;
  const ExploreOptions& options_;
  const std::optional<std::vector<typename G::Move>> line_;
  MoveTree<ExploredMove<G>> tree_;
  // The next level's positions, and the moves that lead to them.
  std::vector<Position<G>> positions_;
  std::vector<NodeId> nodes_;
  std::map<Key, NodeId> expanded_;
  std::map<NodeId, NodeId> twins_;
};

}  // namespace

template <Game G>
Result<std::vector<PlayedMoves<G>>> BookMoves<G>::moves_in(std::span<const Position<G>> positions) {
  std::vector<PlayedMoves<G>> found(positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i)
    for (const book::BookMove<G>& known : book_.probe(positions[i]))
      found[i].push_back({.move = known.move, .weight = known.weight});
  return found;
}

template <Game G>
Result<std::vector<ExploredMove<G>>> explore(MoveSource<G>& source, const History<G>& game,
                                             const ExploreOptions& options) {
  return TreeExplorer<G>(source, game, options).run();
}

template class BookMoves<Xiangqi>;
template class BookMoves<Chess>;
template Result<std::vector<ExploredMove<Xiangqi>>> explore(MoveSource<Xiangqi>&, const History<Xiangqi>&,
                                                            const ExploreOptions&);
template Result<std::vector<ExploredMove<Chess>>> explore(MoveSource<Chess>&, const History<Chess>&,
                                                          const ExploreOptions&);

}  // namespace chuhe::collection
