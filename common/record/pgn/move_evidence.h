#pragma once

#include <optional>
#include <string>

#include "common/record/pgn/move_words.h"
#include "common/record/tree.h"

// What move numbers, and the numerals of Chinese moves, say about a game. Relative notations need them, because many
// moves are legal for either side: a list that lacks one move goes on with the colours swapped.
namespace chuhe {

/// Puts the moves of a score sheet with several columns in the order of their numbers. It does nothing, and returns
/// false, if the tree has variations or the numbers do not make one run.
bool sort_by_move_numbers(MoveTree<PgnMove>& tree);

/// The side that makes the first move, if the text shows it. Digits alone show Black only after a FEN.
std::optional<Color> evident_first_side(const MoveTree<PgnMove>& tree, bool has_fen);

struct EvidenceConflict {
  NodeId node;
  std::string what;            ///< a sentence that quotes the move
  bool swaps_colours = false;  ///< the move would be played for the wrong side, and its legality may not show that
};

/// The first move whose number or numerals contradict the game as it is read, with `first` to move at its start.
std::optional<EvidenceConflict> find_conflict(const MoveTree<PgnMove>& tree, Color first, bool has_fen);

}  // namespace chuhe
