#pragma once

#include <functional>
#include <list>

#include "common/rules/games.h"
#include "common/rules/history.h"
#include "engine/search/endgames/retrograde/mate_table.h"
#include "engine/search/endgames/root_ranking.h"

namespace chuhe::engine::retrograde {

/// Exact play in small Xiangqi endings where one side has no attackers: the table of the material on the board, and
/// those that captures lead to. They are built by retrograde analysis, over as many moves as it takes.
class Endgames {
 public:
  /// The limit for all tables together. A placement takes three bytes.
  static constexpr double kMostPlacements = 10'000'000;

  /// Works on the position's tables, if it has such and a few calls like this would finish them. A placement takes up
  /// to three steps. `keep_going` is asked every so often. True if they are done.
  bool solve(const Position<Xiangqi>& pos, std::uint64_t steps, const std::function<bool()>& keep_going);
  /// Whether `solve` would set to work, and for long enough to notice.
  bool takes_long(const Position<Xiangqi>& pos, std::uint64_t steps) const;
  bool solved(const Position<Xiangqi>& pos) const;
  void clear() { tables_.clear(); }

  // These take a solved position, or one that follows from it.
  /// The distance to mate (DTM), whichever side is to move. None in a draw.
  std::optional<int> plies_to_mate(const Position<Xiangqi>& pos) const;
  RootRanking<Xiangqi> rank_root_moves(const History<Xiangqi>& game, std::span<const xiangqi::Move> moves,
                                       const xiangqi::Rules& rules, Score draw) const;

 private:
  /// A table, with the material that it is for.
  struct Entry {
    Material material;
    MateTable table;
  };

  const MateTable* find(const Material& material) const;
  void keep_only(const std::vector<Material>& wanted);
  bool is_certain(const History<Xiangqi>& game, int plies, const xiangqi::Rules& rules) const;
  std::vector<xiangqi::Move> best_line(Position<Xiangqi> pos, xiangqi::Move first) const;

  std::list<Entry> tables_;  // each after its successors
};

}  // namespace chuhe::engine::retrograde
