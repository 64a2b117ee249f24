#pragma once

#include "common/collection/database/schema.h"
#include "common/record/record.h"

// Finds the stored game of which a record is a copy: the same game, its mirror image, its start or its continuation.
namespace chuhe::collection {

/// Two games that have this many plies in common are the same game, whatever their tags say.
inline constexpr std::size_t kPliesOfCertainCopy = 60;

/// A record's row in the table `lines`. A stored game has a row for each of its copies, so that a copy which comes
/// again finds the same game, however that has grown.
struct GameLine {
  /// A hash of the start, and then a byte for each move of the main line. A game and its mirror image have the same
  /// bytes, and a game's bytes begin with those of each of its starts. Different moves may share a byte.
  std::string bytes;
  std::int64_t players = 0;  ///< a hash of both names
};

GameLine line_of(const AnyRecord& record);

/// The record with left and right exchanged, also in its arrows and circles. Other text stays as it is.
Record<Xiangqi> mirrored_record(const Record<Xiangqi>& record);

/// A game of the database, and how it differs from a copy.
struct StoredCopy {
  GameNumber number = 0;
  AnyRecord record;
  bool is_mirrored = false;
  bool has_other_length = false;
  std::size_t shared_plies = 0;
};

class CopyFinder {
 public:
  /// For many searches it first reads all lines, which makes each search quicker. The database must outlive this.
  CopyFinder(store::Database& database, bool many_searches);

  /// A game with the same main line is preferred. Faults are left in the database's status.
  std::optional<StoredCopy> find(const AnyRecord& record, const GameLine& line);
  /// Tells of a line that has been stored since.
  void note(const GameLine& line);

 private:
  std::optional<StoredCopy> first_copy(store::Statement& candidates, const AnyRecord& record, bool is_known = false);

  store::Statement with_line_and_players_;
  store::Statement with_line_;
  store::Statement with_longer_line_;
  store::Statement select_record_;
  std::vector<bool> stored_lines_;  // by hash; if it is clear, no such line is stored
};

}  // namespace chuhe::collection
