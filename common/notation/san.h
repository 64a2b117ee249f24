#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/notation/diagram.h"

// Standard algebraic notation: chess's own, and its two dialects on the Xiangqi board.
namespace chuhe {

/// What a move in SAN says. Files count from 0; ranks are as written, since the dialects number them differently.
template <Game G>
struct SanMove {
  static constexpr int kNotGiven = -1;

  typename G::PieceType type{};
  bool lettered = false;  ///< whether the piece was named
  int from_file = kNotGiven;
  int from_rank = kNotGiven;
  int to_file = kNotGiven;
  int to_rank = kNotGiven;  ///< not given for castling
  typename G::PieceType promotion{};
};

/// Reads a move without its check sign. Letters are taken in their standard case unless `any_case` is set, which
/// reads a leading letter as a piece.
template <Game G>
std::optional<SanMove<G>> parse_san(std::string_view text, bool any_case = false);

template <Game G>
Candidates<G> find_moves(const Diagram<G>& pos, const SanMove<G>& wanted, int first_rank);

/// With ranks from 0 it is XBoard's dialect (`Che2`, `g4`), and from 1 Fairy-Stockfish's (`Che3`, `Pg5`).
std::string to_san(const Diagram<Xiangqi>& pos, Xiangqi::Move move, int first_rank);
std::string to_san(const Position<Chess>& pos, Chess::Move move);

}  // namespace chuhe
