#pragma once

#include "common/book/book.h"
#include "common/cli/command_line.h"
#include "common/notation/move_text.h"
#include "common/rules/history.h"

// The position that a command is asked about, and how its moves are shown.
namespace chuhe::bookmaker {

inline constexpr cli::Option kNotationOption = {"notation", "NAME", "chinese (default), traditional, wxf, san or iccs"};
inline Notation get_notation(cli::Arguments& arguments) {
  return arguments.get("notation", parse_notation).value_or(Notation::Chinese);
}

/// --fen and --moves, then `options`.
std::vector<cli::Option> with_position_options(std::vector<cli::Option> options);

/// The game that --fen and --moves give.
template <Game G>
Result<History<G>> get_position(const cli::Arguments& arguments);

template <Game G>
std::vector<typename G::Move> moves_of(const History<G>& game) {
  std::vector<typename G::Move> moves;
  for (const Position<G>& pos : game.since(1)) moves.push_back(pos.last_move());
  return moves;
}

/// The game's moves, if it has the usual start.
template <Game G>
std::optional<std::vector<typename G::Move>> line_from_start(const History<G>& game) {
  return game.at(0).key() == Position<G>::start().key() ? std::optional(moves_of(game)) : std::nullopt;
}

/// The moves in coordinates, separated by spaces.
template <class Move>
std::string line_text(const std::vector<Move>& line) {
  std::string text;
  for (const Move move : line) text.append(text.empty() ? "" : " ").append(move.name());
  return text;
}

/// "C45 中炮过河车互进七兵对屏风马平炮兑车" for a line from the usual start. Chess has no names.
std::string opening_name(std::span<const Xiangqi::Move> line);
inline std::string opening_name(std::span<const Chess::Move> /*line*/) { return {}; }

inline constexpr std::string_view kNoBookMove = "the book has no move for this position";

/// OBK's negative scores count as 0.
template <Game G>
double total_weight(const std::vector<book::BookMove<G>>& moves) {
  double total = 0;
  for (const book::BookMove<G>& known : moves) total += std::max(known.weight, 0);
  return total;
}

inline double percent(double part, double whole) { return whole > 0 ? 100 * part / whole : 0; }

}  // namespace chuhe::bookmaker
