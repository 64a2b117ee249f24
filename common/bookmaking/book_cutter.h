#pragma once

#include <cmath>
#include <vector>

#include "common/bookmaking/counts.h"
#include "common/bookmaking/rows.h"

namespace chuhe::book {

inline constexpr int kDefaultTemperature = 25;
/// What a score adds to a move's points. Where few games were played it decides, and where many were, they do.
inline constexpr int kScorePoints = 20;

/// The share of its weight that a move keeps if it scores `loss` centipawns below the best.
inline double score_factor(int loss, int temperature) { return std::exp(-double(loss) / temperature); }

/// Which moves enter a book, and how they are weighted.
struct CutOptions {
  ByResult<std::int64_t> values = {3, 1, -1, 1};  ///< what a game adds to a move's score
  std::int64_t divisor = 1;                       ///< a move's weight is its score divided by this
  std::int64_t min_games = 1;
  int max_ply = kLastPly;
  std::optional<Color> side;  ///< keeps only this side's moves
  int temperature = kDefaultTemperature;
  int max_loss = 60;         ///< how far a move may score below the best
  bool scored_only = false;  ///< keeps only the moves that have a score

  std::int64_t points(const MoveCount& count) const {
    std::int64_t sum = 0;
    for (const MoverResult result : kMoverResults) sum += count.games[result] * values[result];
    return sum;
  }
};

/// What is known of a move in a position that an engine has searched.
struct MoveScore {
  std::optional<int> score;
  std::int64_t prior = 0;  ///< points that it has from a book, beside those of its games
};

/// The default of `min_games` for this many games. In a large collection, a move that few have played is noise.
std::int64_t default_min_games(std::int64_t games);

/// What became of the counted moves. Two mirror moves are one move here, but two entries.
struct CutSummary {
  std::size_t positions = 0;
  std::size_t moves = 0;
  std::size_t other_side = 0;
  std::size_t too_rare = 0;
  std::size_t scored_badly = 0;
  std::size_t refuted = 0;
  std::size_t not_searched = 0;
  std::size_t positions_kept = 0;
  std::size_t moves_kept = 0;
  std::size_t positions_scaled = 0;
  std::size_t entries = 0;
};

/// Turns counts into the rows of a book. Those of BOOK.DAT and Polyglot come in the order of the file.
class BookCutter {
 public:
  BookCutter(const CutOptions& options, BookKind kind, RowSink sink)
      : options_(options), kind_(kind), sink_(std::move(sink)) {}

  /// Counts must come in order of key and move.
  void add(const MoveCount& count);
  /// After the counts of its position. `move` has no games.
  void add_score(const MoveCount& move, const MoveScore& score);
  /// Gives the last position's rows to the sink.
  const CutSummary& finish();

 private:
  /// A move's games at all plies.
  struct MoveTotals {
    MoveCount count;
    ByResult<std::int64_t> uncustomary{};  ///< the games that chose the less customary of two mirror moves
    MoveScore scored;
  };

  void end_position();
  void weigh(std::uint32_t index);
  std::int64_t weight_of(const MoveTotals& move);

  CutOptions options_;
  BookKind kind_;
  RowSink sink_;
  std::vector<MoveTotals> moves_;  // of the current position
  std::vector<Row> rows_;          // `extra` is the index in `moves_`
  std::optional<int> best_score_;
  CutSummary summary_;
};

}  // namespace chuhe::book
