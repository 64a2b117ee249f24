#pragma once

#include "bookmaker/formats/book_file.h"

// Merging one book into another, and trimming a book.
namespace chuhe::bookmaker {

/// What to do where both books have a position.
enum class MergeRule : std::uint8_t {
  Sum,    ///< add the weights
  Max,    ///< take each move's higher weight
  First,  ///< keep the target's moves alone
};

/// The rows that a change of format lost or altered.
struct TransferLosses {
  std::size_t unreachable = 0;
  std::size_t disabled = 0;
  std::size_t notes = 0;
  std::size_t raised = 0;  ///< OBK scores below 1, which still mean that the move may be played
};

/// Between two BOOK.DAT or two Polyglot books, the keys carry over and nothing is lost.
template <Game G>
void merge_by_key(BookFile<G>& target, const BookFile<G>& source, MergeRule rule);

/// Between any two formats, for the positions that a walk from `root` finds, or that a text book states. Between
/// two OBK books, the walk serves to match mirror images, and the other rows carry over by their keys.
template <Game G>
TransferLosses merge_by_walk(BookFile<G>& target, const BookFile<G>& source, MergeRule rule, const Position<G>& root,
                             int gaps);

/// Merges in whichever of those ways fits, and warns of what the book at `path` loses.
template <Game G>
void merge_book(BookFile<G>& target, BookFile<G> source, const std::string& path, MergeRule rule,
                const Position<G>& root, int gaps);

/// Removes the rows that such a walk does not reach, and gives their count.
template <Game G>
std::size_t trim_unreachable(BookFile<G>& book, const Position<G>& root, int gaps);

}  // namespace chuhe::bookmaker
