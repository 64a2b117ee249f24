#pragma once

#include <functional>
#include <vector>

#include "common/store/database.h"

namespace chuhe::bookmaker {

/// The score of a sure win.
inline constexpr int kWinScore = 30'000;

/// "+35", "won" or "lost".
std::string score_text(int score);

/// A move of a searched position. Scores are in Chuhe's centipawns, for the side that moves.
struct StoredMove {
  std::uint16_t code = 0;       ///< in canonical form
  std::int64_t weight = 0;      ///< in the book that was last grown
  std::optional<int> searched;  ///< the engine's score, if it chose this move
  std::optional<int> score;     ///< backed up
  std::int64_t prior = 0;       ///< its first weight, if the position then had no games; it counts as points

  bool operator==(const StoredMove&) const = default;
};

/// A searched position, without its FEN and its moves.
struct StoredPosition {
  std::uint64_t key = 0;
  std::int64_t nodes = 0;  ///< the limit of its first search, or 0 for another kind of limit
  int searched = 0;        ///< the score of that search
  int score = 0;           ///< backed up
  bool is_root = false;    ///< growing has started here
  bool by_shard = false;   ///< a shard searched it, and has not been merged yet

  bool operator==(const StoredPosition&) const = default;
};

/// The tables of a statistics database that `grow` fills.
class ScoreTables {
 public:
  explicit ScoreTables(store::Database& database);

  std::int64_t count_positions();
  /// In order of key, until `visit` fails.
  Result<> for_each_position(const std::function<Result<>(const StoredPosition&, std::string_view fen)>& visit);
  std::vector<StoredMove> moves(std::uint64_t key);

  /// These replace what was there.
  void put(const StoredPosition& position, std::string_view fen);
  void put(std::uint64_t key, const StoredMove& move);

 private:
  store::Database& database_;
  store::Statement select_moves_;
  store::Statement put_position_;
  store::Statement put_move_;
};

}  // namespace chuhe::bookmaker
