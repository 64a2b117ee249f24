#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/eval/nnue/features.h"
#include "engine/search/score.h"
#include "engine/train/data/shard.h"

namespace chuhe::train {

/// A training position with its labels, packed to save memory.
template <Game G>
struct Sample {
  typename G::Square squares[engine::kMaxPieces];
  std::uint8_t packed_pieces[engine::kMaxPieces / 2];  // four bits each
  std::uint8_t count;
  Color side_to_move;
  ByColor<typename G::Square> kings;
  std::int16_t score;    ///< the search's score, for the side to move
  std::uint16_t result;  ///< the smoothed result for the side to move, from 0 to kWin

  static constexpr int kWin = 65'535;

  /// Without a `result`, the score stands for it.
  static Sample of(const Position<G>& pos, int score, std::optional<float> result = std::nullopt);

  PlacedPiece<G> piece(int index) const {
    const int code = packed_pieces[index / 2] >> (index % 2 * 4);
    return {{Color(code >> 3 & 1), typename G::PieceType(code & 7)}, squares[index]};
  }
};

/// A data set, split into training and validation (held-out) positions.
template <Game G>
struct Samples {
  std::vector<Sample<G>> training;
  std::vector<Sample<G>> held_out;  ///< of one game in fifty, the same games in every run
  std::size_t games = 0;
  std::vector<Error> rejects;
};

/// Whether the path is named like a shard, or is a folder with a shard below it.
bool holds_shards(const std::string& path);

/// Visits each undamaged game of shards, and of folders of them. Returns the errors.
template <Game G>
std::vector<Error> read_shards(std::span<const std::string> paths,
                               const std::function<void(const ScoredGame<G>&)>& visit);

/// Whether a static evaluation can be expected to match the score: no check, a quiet best move, and no mate score.
template <Game G>
bool is_quiet_position(const Position<G>& pos, const ScoredMove<G>& best) {
  return !pos.in_check() && pos.is_quiet(best.move) && !engine::is_decisive(best.score);
}

/// For each position of a game that has a result, what the side to move went on to get: a mean of the later scores and
/// the result, in which each ply counts 3 % less than the one before (the return of TD(λ)). A blunder forty moves on
/// says little about a position, so this has much less noise than the result itself.
template <Game G>
std::vector<float> smoothed_results(const ScoredGame<G>& game);

/// Reads the quiet positions of shards, and of folders of them, but for those that follow 24 plies or more without
/// progress. Their order does not depend on the threads.
template <Game G>
Samples<G> read_samples(std::span<const std::string> paths, int threads = 1);

}  // namespace chuhe::train
