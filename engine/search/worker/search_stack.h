#pragma once

#include <limits>
#include <optional>

#include "engine/search/ordering/histories.h"
#include "engine/search/transposition_table.h"

// What a worker keeps for each ply, node and move of the line that it is searching.
namespace chuhe::engine {

/// The `repetition_ply` of a score that depends on no repetition.
inline constexpr int kNoRepetition = std::numeric_limits<int>::max();

/// One ply of the search stack. A node reaches its own entry as `ss`, its parent's as `ss[-1]` and its child's as
/// `ss[1]`.
template <Game G>
struct StackEntry {
  ContinuationHistory<G>* continuation = nullptr;  ///< of the move being searched from here
  CorrectionEntry* pair_correction = nullptr;      ///< of the two moves that led here
  Threats<G> threats;
  Score static_eval = kNoScore;  ///< corrected; kNoScore in check
  int reduction = 0;             ///< by LMR, of the move being searched from here
  CorrectionKeys correction_keys;
  typename G::Move killers[2];
  typename G::Move excluded;  ///< the TT move, during its singular search
  int move_count = 0;
  int cutoff_count = 0;
  int double_extensions = 0;  ///< on the path from the root
  /// The first ply of the earliest repetition that the last score from here depends on. If that is before this ply,
  /// the score is true of this path only, and stays out of the TT.
  int repetition_ply = kNoRepetition;
};

/// The local variables of one node, which its steps hand to each other.
template <Game G>
struct SearchNode {
  const Position<G>& pos;
  StackEntry<G>* ss;
  int ply;
  int depth;
  Score alpha;
  Score beta;
  bool cut_node = false;  ///< expected to fail high

  Key tt_key = 0;
  TtEntry tt_entry{};
  Score tt_score = kNoScore;
  typename G::Move tt_move{};
  bool tt_pv = false;  ///< a PV node now, or in an earlier search

  Score raw_eval = kNoScore;  ///< as the evaluator gave it
  Score eval = kNoScore;      ///< the static evaluation, or the TT score where that is a better guess
  int correction = 0;         ///< what correction history added to the static evaluation
  bool improving = false;     ///< the static evaluation is higher than at this side's last turn
  bool mate_threat = false;   ///< the null move was mated

  Score best_score = -kInfinite;
  typename G::Move best_move{};
  int repetition_ply = kNoRepetition;  ///< of `best_score`; see StackEntry
};

/// A move in the move loop, with the facts that pruning, extensions and LMR go by.
template <Game G>
struct CandidateMove {
  typename G::Move move;
  int number;  ///< its place in the move order, from 1
  bool quiet;
  bool gives_check;
  bool refutation;  ///< a killer or the counter-move
  int history;
  /// Its history plus its policy, if the node has one: the logit of its chance to beat alpha, by kHistoryPerLogit.
  std::optional<int> odds;
};

/// The moves that a node searched without a cut-off. They get a history malus if a later move cuts off.
template <Game G>
struct SearchedMoves {
  FixedVector<typename G::Move, 32> quiets;
  FixedVector<typename G::Move, 16> captures;
};

}  // namespace chuhe::engine
