#pragma once

#include <vector>

#include "common/bookmaking/counts.h"
#include "common/bookmaking/rows.h"

namespace chuhe::book {

/// Which moves enter a book, and how they are weighted.
struct CutOptions {
  ByResult<std::int64_t> values = {3, 1, -1, 1};  ///< what a game adds to a move's score
  std::int64_t divisor = 1;                       ///< a move's weight is its score divided by this
  std::int64_t min_games = 1;
  int max_ply = kLastPly;
  std::optional<Color> side;  ///< keeps only this side's moves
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
  /// Gives the last position's rows to the sink.
  const CutSummary& finish();

 private:
  /// A move's games at all plies.
  struct MoveTotals {
    MoveCount count;
    ByResult<std::int64_t> uncustomary{};  ///< the games that chose the less customary of two mirror moves
  };

  void end_position();
  void weigh(std::uint32_t index);

  CutOptions options_;
  BookKind kind_;
  RowSink sink_;
  std::vector<MoveTotals> moves_;  // of the current position
  std::vector<Row> rows_;          // `extra` is the index in `moves_`
  CutSummary summary_;
};

}  // namespace chuhe::book
