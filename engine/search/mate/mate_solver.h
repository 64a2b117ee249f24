#pragma once

#include <functional>
#include <span>
#include <vector>

#include "common/rules/history.h"
#include "engine/search/hash_memory.h"

namespace chuhe::engine {

/// Proves mates exactly, with no pruning and no evaluation. Distances count the attacker's moves.
/// It works in slices: its table keeps what it has proved, so a slice goes on where the last one ended.
template <Game G>
class MateSolver {
 public:
  using Move = typename G::Move;

  /// Which moves the attacker may play.
  enum class Attack : std::uint8_t {
    Checks,  ///< every move checks: narrow enough for very long mates
    Any,
  };

  /// The result of one call of `solve`.
  struct Answer {
    std::vector<Move> mate;  ///< the whole line of the shortest mate, if one was found
    int moves = 0;           ///< its distance
    bool exhausted = false;  ///< there is no mate of that kind within the distance
  };

  static constexpr int kLongestMate = 60;
  static constexpr int kNodesPerBatch = 256;
  /// The most nodes that are searched between two calls of `keep_going`.
  static constexpr int kMostNodesPerPoll = kNodesPerBatch + int(G::kMaxMoves);

  MateSolver();

  void clear();
  /// Sets the problem. The attacker's first move is one of `first_moves`.
  void start(const History<G>& game, const typename G::Rules& rules, std::span<const Move> first_moves);
  /// Calls `keep_going` with each batch of nodes that it has visited, and gives up when the answer is no.
  /// No first move is given twice for a kind of attack, so further calls find further mates, shortest first.
  Answer solve(Attack attack, int within, const std::function<bool(int nodes)>& keep_going);

 private:
  /// A bound on the distance to mate: a lower bound if it is above the distance asked for, or else an upper bound.
  struct Proof {
    int distance;
    Move move;
  };
  /// An entry of the solver's own hash table: bounds on a position's distance to mate, and the move that showed them.
  struct Entry {
    Key key;
    Move move;
    std::uint8_t at_least;
    std::uint8_t at_most;
  };

  Proof attack(const Position<G>& pos, int within);
  Proof try_attacks(const Position<G>& pos, std::span<const Move> moves, int within);
  int defend(const Position<G>& pos, int within);
  std::vector<Move> main_line(Move first, int distance);

  Position<G> play(const Position<G>& pos, Move move);
  bool ends_without_mate(const Position<G>& pos) const;
  Key key_of(const Position<G>& pos) const;
  Entry probe(Key key) const;
  void store(const Entry& entry);

  HashMemory<Entry> table_;

  Position<G> root_ = Position<G>::start();
  typename G::Rules rules_;
  std::vector<Move> first_moves_[2];    // by kind of attack: those that have not been given as mates
  std::vector<Key> final_repetitions_;  // positions that would end the game if they came once more
  Key problem_key_ = 0;

  Attack attack_ = Attack::Checks;
  int target_distance_ = 0;
  const std::function<bool(int)>* keep_going_ = nullptr;
  int unreported_nodes_ = 0;
  bool gave_up_ = false;
};

}  // namespace chuhe::engine
