#pragma once

#include <deque>

#include "common/collection/explorer.h"

namespace chuhe::collection {

/// The main lines of some games, in memory, for the explorer. A game counts once in a position, with the move that it
/// played there first.
template <Game G>
class GameList final : public MoveSource<G> {
 public:
  /// The games are numbered from 1, as they are added.
  void add(const Record<G>& record);
  std::size_t size() const { return games_.size(); }

  Result<std::vector<PlayedMoves<G>>> moves_in(std::span<const Position<G>> positions) override;
  std::vector<typename G::Move> example_line(std::int64_t number) override;

 private:
  struct Line {
    Setup<G> start;
    bool has_usual_start;
    Outcome result;
    std::vector<typename G::Move> moves;
  };

  std::deque<Line> games_;
};

}  // namespace chuhe::collection
