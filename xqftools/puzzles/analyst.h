#pragma once

#include "common/engine_interface/engine_interface.h"

namespace chuhe::xqftools::puzzles {

template <Game G>
using Moves = std::vector<typename G::Move>;

/// Stands for any forced win, and negated for any forced loss.
inline constexpr int kForcedWin = 30'000;

/// What a search found.
template <Game G>
struct Finding {
  Moves<G> line;             ///< empty only if the engine has failed
  int score = -kForcedWin;   ///< for the side to move, where a horse is about 450
  int mate = 0;              ///< the moves in which the side to move mates, or 0
  bool ended_early = false;  ///< it left nodes over. A search for a mate that finds none has then proved there is none
};

/// Asks an engine about positions. The first failure is kept, and from then on every search finds nothing.
/// So a caller checks once, when its work is done.
template <Game G>
class Analyst {
 public:
  explicit Analyst(client::EngineInterface<G>& engine) : engine_(engine) {}

  /// The best of the moves `among`, or of all moves if that is empty.
  Finding<G> best(const History<G>& game, std::int64_t nodes, Moves<G> among = {}) {
    return search(game, {.nodes = nodes, .only = std::move(among)});
  }
  /// The same, but it ends once it knows whether one of them mates in at most `within` moves.
  Finding<G> mate(const History<G>& game, std::int64_t nodes, Moves<G> among, int within) {
    return search(game, {.nodes = nodes, .only = std::move(among), .mate = within});
  }

  const std::optional<Error>& failure() const { return failure_; }

 private:
  Finding<G> search(const History<G>& game, const client::Request<G>& request);
  Result<Finding<G>> ask(const History<G>& game, const client::Request<G>& request);

  client::EngineInterface<G>& engine_;
  std::optional<Error> failure_;
};

/// The legal moves that are not among `known`.
template <Game G>
Moves<G> other_moves(const Position<G>& pos, const Moves<G>& known) {
  Moves<G> others;
  for (const auto move : pos.legal_moves())
    if (std::ranges::find(known, move) == known.end()) others.push_back(move);
  return others;
}

}  // namespace chuhe::xqftools::puzzles
