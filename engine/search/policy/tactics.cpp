#include "engine/search/policy/tactics.h"

namespace chuhe::engine {

using xiangqi::Bitboard;
using xiangqi::Board;
using xiangqi::LineAttacks;
using xiangqi::PieceType;
using xiangqi::Square;

[[gnu::flatten]] Tactics::Tactics(const Position<Xiangqi>& pos, const Threats<Xiangqi>& threats) {
  const Board& board = pos.board();
  const Color us = pos.side_to_move();
  find_cover(board, us);
  common(kAttacked) = threats.all();
  hanging_ = threats.all() & ~covered_;
  for (const PieceType type : {PieceType::Horse, PieceType::Cannon, PieceType::Chariot}) {
    by_type_[type][kAttackedByCheaper] = threats.by_cheaper(type);
    hanging_ |= threats.by_cheaper(type) & board.pieces(type);
  }
  hanging_ &= board.pieces(us);
  find_targets(board, us, threats.all());
  find_defences(board, us);
  find_lines(board, us);
}

void Tactics::find_cover(const Board& board, Color us) {
  using enum PieceType;
  const Bitboard occupied = board.occupied();
  Bitboard once = xiangqi::soldier_attacks(us, board.pieces(us, Soldier));
  Bitboard twice;
  const auto add = [&](Bitboard attacks) {
    twice |= once & attacks;
    once |= attacks;
  };
  add(xiangqi::king_attacks(board.king(us)));
  xiangqi::for_each_in_own_half(us, board.pieces(us, Advisor),
                                [&](Square from) { add(xiangqi::advisor_attacks(from)); });
  xiangqi::for_each_in_own_half(us, board.pieces(us, Elephant),
                                [&](Square from) { add(xiangqi::elephant_attacks(from, occupied)); });
  for (const Square from : board.pieces(us, Horse)) add(xiangqi::horse_attacks(from, occupied));
  for (const Square from : board.pieces(us, Cannon)) add(LineAttacks(from, occupied).cannon());
  for (const Square from : board.pieces(us, Chariot)) add(LineAttacks(from, occupied).chariot());
  covered_ = once;
  // Every piece but the cannon covers the points that it can move to.
  for (const PieceType type : {Soldier, Advisor, Elephant, Horse, Chariot, King}) by_type_[type][kDefended] = twice;
  by_type_[Cannon][kDefended] = once;
}

/// Marks the points from which each type of attacker would reach the target.
void Tactics::add_origins(Bit bit, Square target, Color us, Bitboard occupied) {
  const LineAttacks lines(target, occupied);
  by_type_[PieceType::Soldier][bit] |= xiangqi::soldier_origins(us, target);
  by_type_[PieceType::Horse][bit] |= xiangqi::horse_origins(target, occupied);
  by_type_[PieceType::Cannon][bit] |= lines.cannon();
  by_type_[PieceType::Chariot][bit] |= lines.chariot();
}

void Tactics::find_targets(const Board& board, Color us, Bitboard defended) {
  // By type, for a loose piece and a defended one.
  static constexpr Bit kBits[8][2] = {{},
                                      {kAttacksLooseWeak},
                                      {kAttacksLooseWeak},
                                      {kAttacksLooseWeak},
                                      {kAttacksLooseMinor, kAttacksDefendedMinor},
                                      {kAttacksLooseMinor, kAttacksDefendedMinor},
                                      {kAttacksChariot, kAttacksChariot},
                                      {kChecks, kChecks}};
  for (const Square target : board.pieces(~us) & (board.strong_pieces() | board.pieces(PieceType::King) | ~defended))
    add_origins(kBits[int(board.piece_on(target).type())][int(defended.has(target))], target, us, board.occupied());
}

void Tactics::find_defences(const Board& board, Color us) {
  const Bitboard occupied = board.occupied();
  for (const Square victim : hanging_) {
    add_origins(kDefendsHanging, victim, us, occupied);
    by_type_[PieceType::Advisor][kDefendsHanging] |= xiangqi::advisor_attacks(victim);
    by_type_[PieceType::Elephant][kDefendsHanging] |= xiangqi::elephant_attacks(victim, occupied);
    by_type_[PieceType::King][kDefendsHanging] |= xiangqi::king_attacks(victim);
    for (const Square attacker : board.attackers(~us, victim, occupied))
      common(kBlocksAttack) |= board.piece_on(attacker).type() == PieceType::Horse
                                   ? Bitboard::of(xiangqi::horse_leg(attacker, victim))
                                   : xiangqi::between(attacker, victim);
  }
}

void Tactics::find_lines(const Board& board, Color us) {
  using enum PieceType;
  const Bitboard worth_a_screen = board.pieces(~us) & (board.strong_pieces() | board.pieces(King));
  for (const Square cannon : board.pieces(us, Cannon))
    for (const Square target : LineAttacks(cannon, board.occupied()).chariot() & worth_a_screen)
      common(kScreensCannon) |= xiangqi::between(cannon, target);

  const Bitboard sliders = board.pieces(Cannon) | board.pieces(Chariot) | board.pieces(King);
  for (const Color side : {us, ~us})
    for (const Square slider : xiangqi::lines_of(board.king(side)) & board.pieces(~side) & sliders)
      common((side == us ? kBeforeOurKing : kBeforeTheirKing) + int(board.piece_on(slider).type() != Cannon)) |=
          xiangqi::between(slider, board.king(side)) | Bitboard::of(slider);
}

}  // namespace chuhe::engine
