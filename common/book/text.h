#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/rules/game.h"

// Text books, with a line `MOVE WEIGHT FEN` for each move. Early versions of ElephantEye, and engines that followed
// them, call such a file BOOK.DAT too.
namespace chuhe::book {

inline constexpr std::size_t kLargestText = std::size_t(64) << 20;
/// A text book is recognised by this many of its first bytes.
inline constexpr std::size_t kTextHead = 1 << 16;

/// A move with the position in which it is played.
template <Game G>
struct PositionMove {
  Position<G> position;
  typename G::Move move;  ///< legal
};

/// A line of a text book.
template <Game G>
struct TextEntry : PositionMove<G> {
  std::int64_t weight = 0;
};

/// A line's words, without its comment. The cells of a spreadsheet's row come in the order of a text book.
std::vector<std::string> line_words(std::string_view line);

/// Reads the move and the position of a line's words. The second word is left to the caller.
template <Game G>
Result<PositionMove<G>> read_position_move(const std::vector<std::string>& words);

/// The number of ranks in the first FEN, if the bytes start as a text book does, and else 0.
int text_book_ranks(std::string_view bytes);
inline bool is_text_book(std::string_view bytes) { return text_book_ranks(bytes) > 0; }

/// Takes UTF-8, and UTF-16 with a byte order mark. Errors start with `name` and the line.
template <Game G>
Result<std::vector<TextEntry<G>>> read_text_book(std::string_view bytes, std::string_view name);

/// The book in the game's own format. The weights of a repeated move add up. A position and its mirror image become
/// one, in which each move has the higher of its two weights.
template <Game G>
std::string to_book_bytes(const std::vector<TextEntry<G>>& entries);

}  // namespace chuhe::book
