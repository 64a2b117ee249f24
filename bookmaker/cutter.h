#pragma once

#include <vector>

#include "bookmaker/counts.h"
#include "bookmaker/formats/rows.h"

namespace chuhe::bookmaker {

struct CutOptions {
  ByFate<std::int64_t> values = {3, 1, -1, 1};
  std::int64_t divisor = 1;
  std::int64_t min_games = 1;
  int max_ply = kLastPly;
  std::optional<Color> side;
};

/// A small collection has to be taken at its word; in a large one, a move that few have played is noise.
std::int64_t usual_min_games(std::int64_t games);

/// In a symmetric position, a move and its mirror image are counted as one and written as two.
struct CutTally {
  std::size_t positions = 0;
  std::size_t moves = 0;
  std::size_t other_side = 0;
  std::size_t too_rare = 0;
  std::size_t too_light = 0;
  std::size_t positions_kept = 0;
  std::size_t moves_kept = 0;
  std::size_t positions_scaled = 0;
  std::size_t entries = 0;
};

/// Turns counts into a book.
class Cutter {
 public:
  Cutter(const CutOptions& options, BookKind kind, RowSink sink)
      : options_(options), kind_(kind), sink_(std::move(sink)) {}

  /// Counts must come in order.
  void add(const Count& count);
  const CutTally& finish();

 private:
  struct Tallied {
    Count count;
    ByFate<std::int64_t> unusual{};  ///< of its games, those that played the twin that is not customary
  };

  void end_position();
  void weigh(std::uint32_t place);

  CutOptions options_;
  BookKind kind_;
  RowSink sink_;
  std::vector<Tallied> moves_;  // of the present position
  std::vector<Row> rows_;       // `extra` is the place in `moves_`
  CutTally tally_;
};

}  // namespace chuhe::bookmaker
