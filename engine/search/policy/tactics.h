#pragma once

#include "engine/search/ordering/threats.h"
#include "engine/search/policy/eight_sets.h"

namespace chuhe::engine {

/// What it means for a piece of the side to move to stand on a point: what attacks and defends it there, and what it
/// attacks, defends and blocks. All is judged on the board as it is, and pins are ignored.
class Tactics {
 public:
  /// The bits of a point's code. The first eight depend on the type of the piece.
  enum Bit : std::uint8_t {
    kChecks,
    kAttacksChariot,
    kAttacksLooseMinor,  ///< a minor piece is a horse or cannon, and a loose one is undefended
    kAttacksDefendedMinor,
    kAttacksLooseWeak,  ///< a soldier, advisor or elephant
    kDefendsHanging,
    kDefended,  ///< by another piece, if this one has come here by a quiet move
    kAttackedByCheaper,
    kAttacked,
    kBlocksAttack,   ///< on a hanging piece
    kScreensCannon,  ///< of its own, against a strong piece or the king
    kBeforeOurKing,  ///< and the next: on the line from an enemy cannon, and from a chariot or king
    kBeforeTheirKing = kBeforeOurKing + 2,  ///< and the next: likewise
  };

  Tactics(const Position<Xiangqi>& pos, const Threats<Xiangqi>& threats);

  unsigned code(xiangqi::PieceType type, xiangqi::Square point) const {
    return sets_that_have(point, by_type_[type], common_);
  }
  /// The points that the side to move attacks or defends.
  xiangqi::Bitboard covered() const { return covered_; }
  /// Its pieces that are attacked by a cheaper one, or attacked and not defended.
  xiangqi::Bitboard hanging() const { return hanging_; }

 private:
  void find_cover(const xiangqi::Board& board, Color us);
  void add_origins(Bit bit, xiangqi::Square target, Color us, xiangqi::Bitboard occupied);
  void find_targets(const xiangqi::Board& board, Color us, xiangqi::Bitboard defended);
  void find_defences(const xiangqi::Board& board, Color us);
  void find_lines(const xiangqi::Board& board, Color us);
  xiangqi::Bitboard& common(int bit) { return common_[bit - kAttacked]; }

  alignas(16) xiangqi::ByType<EightSets> by_type_;
  alignas(16) EightSets common_;
  xiangqi::Bitboard covered_;
  xiangqi::Bitboard hanging_;
};

}  // namespace chuhe::engine
