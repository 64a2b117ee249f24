#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/eval/nnue/inputs.h"
#include "engine/search/score.h"
#include "engine/train/data/shard.h"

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

/// Visits each sound game of shards, and of folders of them. Gives what was rejected.
template <Game G>
std::vector<Error> read_shards(std::span<const std::string> paths,
                               const std::function<void(const ScoredGame<G>&)>& visit);

template <Game G>
bool is_calm(const Position<G>& pos, const ScoredMove<G>& best) {
  return !pos.in_check() && pos.is_quiet(best.move) && !engine::is_decisive(best.score);
}

/// Keeps their calm positions.
template <Game G>
Samples<G> read_samples(std::span<const std::string> paths);

}  // namespace chuhe::train
