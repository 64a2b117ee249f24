#pragma once

#include "common/collection/explorer.h"
#include "common/record/filter.h"
#include "engine/play/library/listed_game.h"

namespace chuhe::web_play {

/// A game of a database that passes a filter.
struct FoundGame {
  std::size_t number;
  int ply;  ///< at which it matched
  ListedGame listed;
};

/// Some of the games that pass a filter, and how many do.
struct FoundGames {
  std::size_t total = 0;
  std::vector<FoundGame> games;
};

template <Game G>
using ExploredMoves = std::vector<collection::ExploredMove<G>>;

/// A database of games, which all tabs search and explore at the same time, and never change.
class ReferenceGames {
 public:
  virtual ~ReferenceGames() = default;

  virtual std::string name() const = 0;
  /// The newest games come first.
  virtual Result<FoundGames> find(const RecordFilter& filter, std::size_t from, std::size_t count) const = 0;
  virtual Result<AnyRecord> game(std::size_t number) const = 0;
  /// The moves that the games which pass the filter played in the current position.
  virtual Result<ExploredMoves<Xiangqi>> explore(const RecordFilter&, const History<Xiangqi>&, Notation) const = 0;
  virtual Result<ExploredMoves<Chess>> explore(const RecordFilter&, const History<Chess>&, Notation) const = 0;
};

}  // namespace chuhe::web_play
