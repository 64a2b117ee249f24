#pragma once

#include "common/core/shared_library.h"
#include "common/rules/history.h"
#include "engine/search/endgames/root_rating.h"
#include "engine/search/endgames/syzygy/inventory.h"

namespace chuhe::engine::syzygy {

/// For the side to move. The fifty-move rule spoils a cursed win, and saves a blessed loss.
enum class Value : std::uint8_t { Loss, BlessedLoss, Draw, CursedWin, Win };

/// A win counts down by the plies from the root, in the band of scores that Xiangqi has for wins by rule.
constexpr Score to_score(Value value, int ply, Score draw) {
  return value == Value::Win ? kRuleWin - ply : value == Value::Loss ? ply - kRuleWin : draw;
}

/// Chess's endgame tables, through the Fathom library, which holds one set for the whole process.
class Tablebases {
 public:
  /// Takes the place of any earlier set, which must no longer be searched with. Null if there is nothing to probe.
  /// `notices` hears what was found, and what was wrong.
  static std::shared_ptr<const Tablebases> open(std::string_view folders, std::vector<std::string>& notices);

  /// Of a position just after a capture or pawn move, if the tables have it. Any thread may ask.
  std::optional<Value> probe(const Position<Chess>& pos) const {
    if (pos.halfmove_clock() > 0 || !covers(pos)) return std::nullopt;
    return look_up(pos);
  }

  RootRating<Chess> rate_root(const History<Chess>& game, std::span<const Chess::Move> moves, Score draw) const;

 private:
  struct RatedMove {
    Chess::Move move;
    Value value;
    int distance;  // plies to the next capture, pawn move or mate
  };

  Tablebases(SharedLibrary fathom, Inventory inventory);

  bool covers(const Position<Chess>& pos) const {
    return std::popcount(pos.occupied()) <= most_pieces_ && pos.rights().castling == 0;
  }
  std::optional<Value> look_up(const Position<Chess>& pos) const;
  std::vector<RatedMove> rate_by_distance(const Position<Chess>& pos) const;
  std::vector<RatedMove> rate_by_result(const Position<Chess>& pos) const;

  using Bits = std::uint64_t;
  using ProbeResult = unsigned(Bits, Bits, Bits, Bits, Bits, Bits, Bits, Bits, unsigned en_passant, bool white);
  using ProbeRoot = unsigned(Bits, Bits, Bits, Bits, Bits, Bits, Bits, Bits, unsigned clock, unsigned en_passant,
                             bool white, unsigned* moves);

  SharedLibrary fathom_;
  ProbeResult* probe_result_;
  ProbeRoot* probe_root_;
  Inventory inventory_;
  int most_pieces_ = 0;
};

}  // namespace chuhe::engine::syzygy
