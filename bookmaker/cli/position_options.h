#pragma once

#include "common/book/book.h"
#include "common/cli/position_options.h"
#include "common/cli/table.h"
#include "common/collection/explorer.h"
#include "common/core/translation.h"
#include "common/rules/names.h"

// The position that a command is asked about, and how its moves are shown.
namespace chuhe::bookmaker {

using cli::get_notation;
using cli::kNotationOption;
using cli::with_position_options;
using collection::line_from_start;
using collection::moves_of;

/// The game that --fen and --moves give.
template <Game G>
Result<History<G>> get_book_position(const cli::Arguments& arguments) {
  return cli::get_position<G>(arguments, ' ' + tr("(the book is for {})", game_name<G>()));
}

/// The moves in coordinates, separated by spaces.
template <class Move>
std::string line_text(const std::vector<Move>& line) {
  std::string text;
  for (const Move move : line) text.append(text.empty() ? "" : " ").append(move.name());
  return text;
}

/// "C45 中炮过河车互进七兵对屏风马平炮兑车" for a line from the usual start. Chess has no names.
inline std::string opening_name(std::span<const Xiangqi::Move> line) {
  return collection::code_and_name(line.empty() ? nullptr : &classify_opening(line));
}
inline std::string opening_name(std::span<const Chess::Move> /*line*/) { return {}; }

inline constexpr std::string_view kNoBookMove = msg("the book has no move for this position");

/// The text at the right of a column, with a space before it even if it is too wide.
inline std::string right_aligned(std::string_view text, std::size_t width) {
  return std::string(width - std::min(width - 1, cli::cell_width(text)), ' ').append(text);
}

/// OBK's negative scores count as 0.
template <Game G>
double total_weight(const std::vector<book::BookMove<G>>& moves) {
  double total = 0;
  for (const book::BookMove<G>& known : moves) total += std::max(known.weight, 0);
  return total;
}

inline double percent(double part, double whole) { return whole > 0 ? 100 * part / whole : 0; }

}  // namespace chuhe::bookmaker
