#pragma once

#include <functional>

#include "common/collection/database/schema.h"
#include "common/record/filters/facts.h"

// One segment of the index: for its games, which of them have a position, a material or a piece on a point, and their
// facts. It is always written whole, in sorted runs, so adding games costs the same however large the database is.
// Within a segment, games count from 0.
namespace chuhe::collection {

/// The first time that a game has a position or a material.
struct Posting {
  std::uint16_t game = 0;
  std::uint16_t move = 0;    ///< the bits of the move that it played there, if any
  bool is_mirrored = false;  ///< as `PositionKey::is_mirrored`
  std::int32_t ply = 0;
};

/// One fact of all the games.
struct FactColumn {
  std::vector<std::string_view> values;  ///< the different ones
  std::vector<std::uint16_t> value_of;   ///< for each game
};

/// Makes a segment anew from its games. Faults are left in the database's status.
void write_segment(store::Database& database, GameNumber segment, GameNumber games_in_database, unsigned threads);

/// Reads the segments of a database. What it gives lasts until the next call, and names only games that exist.
class SegmentReader {
 public:
  SegmentReader(store::Database& database, GameNumber games_in_database);

  /// Goes to the next segment, at first to the first. False after the last one, or after a fault.
  bool next();
  /// The number of the segment's game 0.
  GameNumber first_number() const { return segment_ * kSegmentGames + 1; }
  std::size_t size() const { return size_; }
  Outcome result(std::size_t game) const { return results_[game]; }

  /// In order of game.
  const std::vector<Posting>& with_position(Key shared_key);
  /// In no order, and a game may come several times.
  const std::vector<Posting>& with_material(const MaterialPattern& pattern);
  /// Whether each game has every one of the pieces on its point at some time, though perhaps not at the same time.
  std::vector<bool> may_have(const AnyPlacement& placement);
  const FactColumn& column(Fact fact);

  Result<> status() const;

 private:
  std::string_view run(int kind, std::size_t slot);
  void add_postings(std::string_view bytes, bool has_moves);

  store::Database& database_;
  store::Statement select_;
  GameNumber games_;
  GameNumber segment_ = GameNumber(-1);
  std::size_t size_ = 0;
  bool is_damaged_ = false;
  std::vector<Outcome> results_;
  std::vector<Posting> postings_;
  FactColumn column_;
};

}  // namespace chuhe::collection
