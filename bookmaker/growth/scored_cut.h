#pragma once

#include "bookmaker/growth/scored_graph.h"
#include "common/bookmaking/book_cutter.h"

namespace chuhe::bookmaker {

/// Gives a cutter the scores of a graph, each position's together with its counts.
template <Game G>
class ScoredCut {
 public:
  /// With `positions`, the cutter gets only that many: those in which the book will be asked most often.
  /// Unless `limits_plies`, scored moves are kept at any ply.
  ScoredCut(const ScoredGraph<G>& graph, const book::CutOptions& options, std::optional<std::size_t> positions,
            bool limits_plies, book::BookCutter& cutter);

  /// Counts must come in order of key and move.
  void add(const book::MoveCount& count);
  /// Gives the scores that come after the last count.
  void finish();

 private:
  /// A position for the book.
  struct Chosen {
    const GraphNode<G>* node = nullptr;
    int ply = 0;  ///< of its moves
    double chance = 0;
  };

  void add_scores(const Chosen& chosen);

  book::BookCutter& cutter_;
  bool takes_other_positions_;
  std::vector<Chosen> chosen_;  // by falling key, so that the next is the last
};

}  // namespace chuhe::bookmaker
