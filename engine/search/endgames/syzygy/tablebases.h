#pragma once

#include "common/core/shared_library.h"
#include "common/rules/history.h"
#include "engine/search/endgames/root_ranking.h"
#include "engine/search/endgames/syzygy/inventory.h"

namespace chuhe::engine::syzygy {

/// The result for the side to move. The fifty-move rule spoils a cursed win, and saves a blessed loss.
enum class WdlScore : std::uint8_t { Loss, BlessedLoss, Draw, CursedWin, Win };

/// A win counts down by the plies from the root, in the band of scores that Xiangqi has for wins by rule.
constexpr Score to_score(WdlScore value, int ply, Score draw) {
  return value == WdlScore::Win ? kRuleWin - ply : value == WdlScore::Loss ? ply - kRuleWin : draw;
}

/// The Syzygy tablebases of chess, through the Fathom library, which holds one set for the whole process.
class Tablebases {
 public:
  /// Takes the place of any earlier set, which must no longer be searched with. Null if there is nothing to probe.
  /// What was found, and what was wrong, is added to `notices`.
  static std::shared_ptr<const Tablebases> open(std::string_view folders, std::vector<std::string>& notices);

  /// The WDL of a position just after a capture or pawn move, if the tables have it. Any thread may ask.
  std::optional<WdlScore> probe(const Position<Chess>& pos) const {
    if (pos.halfmove_clock() > 0 || !covers(pos)) return std::nullopt;
    return probe_wdl(pos);
  }

  RootRanking<Chess> rank_root_moves(const History<Chess>& game, std::span<const Chess::Move> moves, Score draw) const;

 private:
  /// A root move as the tables see it.
  struct ProbedMove {
    Chess::Move move;
    WdlScore value;
    int dtz;  // plies to the next capture, pawn move or mate
  };

  Tablebases(SharedLibrary fathom, Inventory inventory);

  bool covers(const Position<Chess>& pos) const {
    return std::popcount(pos.occupied()) <= most_pieces_ && pos.rights().castling == 0;
  }
  std::optional<WdlScore> probe_wdl(const Position<Chess>& pos) const;
  std::vector<ProbedMove> probe_root_dtz(const Position<Chess>& pos) const;
  std::vector<ProbedMove> probe_root_wdl(const Position<Chess>& pos) const;

  using Bits = std::uint64_t;
  using FathomProbeWdl = unsigned(Bits, Bits, Bits, Bits, Bits, Bits, Bits, Bits, unsigned en_passant, bool white);
  using FathomProbeRoot = unsigned(Bits, Bits, Bits, Bits, Bits, Bits, Bits, Bits, unsigned clock, unsigned en_passant,
                                   bool white, unsigned* moves);

  SharedLibrary fathom_;
  FathomProbeWdl* fathom_probe_wdl_;
  FathomProbeRoot* fathom_probe_root_;
  Inventory inventory_;
  int most_pieces_ = 0;
};

}  // namespace chuhe::engine::syzygy
