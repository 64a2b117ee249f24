#pragma once

#include "common/notation/move_text.h"
#include "common/record/record.h"
#include "common/review/commands.h"

// Writes a review into its record.
namespace chuhe::review {

/// Reads `en` or `zh`.
Result<Language> parse_language(std::string_view name);

/// How a review is written into a record.
struct AnnotationStyle {
  Language language = Language::English;
  Notation notation = Notation::Chinese;  ///< of the moves that comments name
  int line_plies = 8;                     ///< the length of a better line
};

/// The positions of the main line. Fails if the start is not a valid position.
template <Game G>
Result<History<G>> main_history(const Record<G>& record);

/// Adds scores, marks and better lines to the main line, and the players' summaries and the start's score to the
/// introduction. All that the record had stays, except the comment lines and marks that an earlier review added.
template <Game G>
void annotate(Record<G>& record, const GameReview<G>& review, std::string_view engine, const AnnotationStyle& style);

/// Such as "Red (胡荣华): accuracy 94%, 2 inaccuracies, 0 mistakes, 1 blunder".
template <Game G>
std::string summary_text(const Record<G>& record, const GameReview<G>& review, Color player, Language language);

/// The child of `parent` with this move, which is added if there is none.
template <class Move>
NodeId find_or_add(MoveTree<Move>& tree, NodeId parent, Move move) {
  for (NodeId child = tree.first_child(parent); child != kNoNode; child = tree.next_sibling(child))
    if (tree.move(child) == move) return child;
  return tree.add(parent, move);
}

}  // namespace chuhe::review
