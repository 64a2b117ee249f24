#pragma once

#include <span>

#include "engine/play/library/bundle.h"

namespace chuhe::web_play {

/// A book's file, and what went into it.
struct MadeBook {
  std::string bytes;
  std::string name;
  std::int64_t games = 0;
  std::size_t moves = 0;
  std::vector<std::string> warnings;
};

/// Makes the book that `bookmaker build` would: BOOK.DAT of the Xiangqi games, or a Polyglot book of the chess games.
/// With `min_games` 0, the number of games decides.
template <Game G>
Result<MadeBook> make_book(std::span<const Chapter> chapters, int max_plies, int min_games);

}  // namespace chuhe::web_play
