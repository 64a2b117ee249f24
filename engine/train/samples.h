#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/eval/inputs.h"

namespace chuhe::train {

/// A position to learn from.
template <Game G>
struct Sample {
  typename G::Square squares[engine::kMostPieces];
  std::uint8_t packed_pieces[engine::kMostPieces / 2];  // four bits each
  std::uint8_t count;
  Color side_to_move;
  ByColor<typename G::Square> kings;
  std::int16_t score;        ///< of the search, for the side to move
  std::uint8_t half_points;  ///< of the game's result, likewise

  static Sample of(const Position<G>& pos, int score, Outcome outcome);

  PlacedPiece<G> piece(int index) const {
    const int code = packed_pieces[index / 2] >> (index % 2 * 4);
    return {{Color(code >> 3 & 1), typename G::PieceType(code & 7)}, squares[index]};
  }
};

template <Game G>
struct Samples {
  std::vector<Sample<G>> training;
  std::vector<Sample<G>> held_out;  ///< of one game in fifty, the same games in every run
  std::size_t games = 0;
  std::vector<Error> rejects;
};

/// Reads shards, and folders of them. It keeps the calm positions: not in check, and with a quiet best move.
template <Game G>
Samples<G> read_samples(std::span<const std::string> paths);

}  // namespace chuhe::train
