// The legal move generator. Most moves are legal by construction; only those of the king, of pinned pieces and out of
// check are tested one by one.

#include <cassert>

#include "common/rules/xiangqi/position.h"

namespace chuhe {
namespace xiangqi {
namespace {

/// What keeps the pieces of a side that is not in check from moving freely.
struct Restraints {
  Bitboard pinned;     // leaving may expose the king
  Bitboard forbidden;  // arriving would give an enemy cannon its screen
};

Restraints find_restraints(const Board& board, Color us) {
  const Square king = board.king(us);
  const Bitboard enemies = board.pieces(~us);
  const Bitboard cannons = board.pieces(PieceType::Cannon);
  const Bitboard sliders = cannons | board.pieces(PieceType::Chariot) | board.pieces(PieceType::King);
  Restraints restraints;
  for (const Square slider : lines_of(king) & sliders & enemies) {
    const Bitboard path = between(king, slider);
    const int blockers = (path & board.occupied()).count();
    if (blockers == (cannons.has(slider) ? 2 : 1)) restraints.pinned |= path;
    if (blockers == 0) restraints.forbidden |= path;
  }
  for (const Square horse : horse_range(king) & board.pieces(PieceType::Horse) & enemies)
    restraints.pinned |= Bitboard::of(horse_leg(horse, king));
  return restraints;
}

Bitboard safe_targets(const Board& board, Square from, Bitboard targets) {
  for (const Square to : targets)
    if (!board.is_safe(Move(from, to))) targets ^= Bitboard::of(to);
  return targets;
}

/// Calls `visit(from, targets)` for each piece of `us` but the king. The targets may hold friendly pieces.
template <class Visit>
[[gnu::always_inline]] inline void for_each_piece(const Board& board, Color us, Visit visit) {
  const Bitboard occupied = board.occupied();
  for (const Square from : board.pieces(us, PieceType::Soldier)) visit(from, soldier_attacks(us, from));
  for (const Square from : board.pieces(us, PieceType::Advisor)) visit(from, advisor_attacks(from));
  for (const Square from : board.pieces(us, PieceType::Elephant)) visit(from, elephant_attacks(from, occupied));
  for (const Square from : board.pieces(us, PieceType::Horse)) visit(from, horse_attacks(from, occupied));
  for (const Square from : board.pieces(us, PieceType::Cannon)) {
    const LineAttacks lines(from, occupied);
    visit(from, (lines.chariot() & ~occupied) | (lines.cannon() & occupied));
  }
  for (const Square from : board.pieces(us, PieceType::Chariot)) visit(from, LineAttacks(from, occupied).chariot());
}

template <class Emit>
void generate_king_moves(const Board& board, Color us, Bitboard wanted, Emit& emit) {
  const Square king = board.king(us);
  emit(king, safe_targets(board, king, king_attacks(king) & wanted));
}

template <class Emit>
[[gnu::flatten]] void generate_evasions(const Board& board, Color us, Bitboard wanted, Emit emit) {
  // Whatever else checks, a move must deal with this piece: take it, block it, or take its screen away.
  const Square king = board.king(us);
  const Square checker = board.checkers_of(us).first();
  const Bitboard path = board.piece_on(checker).type() == PieceType::Horse ? Bitboard::of(horse_leg(checker, king))
                                                                           : between(king, checker);
  const Bitboard answers = (path | Bitboard::of(checker)) & wanted;
  for_each_piece(board, us, [&](Square from, Bitboard targets) {
    if (const Bitboard candidates = targets & (path.has(from) ? wanted : answers))
      emit(from, safe_targets(board, from, candidates));
  });
  generate_king_moves(board, us, wanted, emit);
}

/// Calls `emit(from, targets)` with the legal moves that end on `wanted`.
template <class Emit>
[[gnu::flatten]] void generate(const Position<Xiangqi>& pos, Bitboard wanted, Emit emit) {
  const Board& board = pos.board();
  const Color us = pos.side_to_move();
  if (pos.in_check()) return generate_evasions(board, us, wanted, emit);
  const Restraints restraints = find_restraints(board, us);
  const Bitboard allowed = wanted & ~restraints.forbidden;
  for_each_piece(board, us, [&](Square from, Bitboard targets) {
    emit(from, restraints.pinned.has(from) ? safe_targets(board, from, targets & wanted) : targets & allowed);
  });
  generate_king_moves(board, us, wanted, emit);
}

auto appender(MoveList<Xiangqi>& moves) {
  return [&moves](Square from, Bitboard targets) {
    if (!targets) return;
    Move* next = moves.grow(targets.count());
    for (const Square to : targets) *next++ = Move(from, to);
  };
}

}  // namespace
}  // namespace xiangqi

MoveList<Xiangqi> Position<Xiangqi>::legal_moves() const {
  MoveList<Xiangqi> moves;
  xiangqi::generate(*this, ~board_.pieces(side_), xiangqi::appender(moves));
  return moves;
}

int Position<Xiangqi>::count_legal_moves() const {
  int count = 0;
  xiangqi::generate(*this, ~board_.pieces(side_), [&](Square, xiangqi::Bitboard targets) { count += targets.count(); });
  return count;
}

void Position<Xiangqi>::add_captures(MoveList<Xiangqi>& moves) const {
  xiangqi::generate(*this, board_.pieces(~side_), xiangqi::appender(moves));
}

void Position<Xiangqi>::add_quiets(MoveList<Xiangqi>& moves) const {
  xiangqi::generate(*this, ~board_.occupied(), xiangqi::appender(moves));
}

void Position<Xiangqi>::add_evasions(MoveList<Xiangqi>& moves) const {
  assert(in_check_);
  xiangqi::generate_evasions(board_, side_, ~board_.pieces(side_), xiangqi::appender(moves));
}

}  // namespace chuhe
