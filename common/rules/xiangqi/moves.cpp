// The legal move generator. Most moves are legal by construction; only those of the king, of pinned pieces and out of
// check are tested one by one.

#include <cassert>

#include "common/rules/xiangqi/position.h"

namespace chuhe {
namespace xiangqi {
namespace {

/// What keeps the pieces of a side that is not in check from moving freely.
struct Pins {
  Bitboard pinned;         // leaving may expose the king
  Bitboard screen_points;  // arriving would give an enemy cannon its screen
};

Pins find_pins(const Board& board, Color us) {
  const Square king = board.king(us);
  const Bitboard enemies = board.pieces(~us);
  const Bitboard cannons = board.pieces(PieceType::Cannon);
  const Bitboard sliders = cannons | board.pieces(PieceType::Chariot) | board.pieces(PieceType::King);
  Pins pins;
  for (const Square slider : lines_of(king) & sliders & enemies) {
    const Bitboard path = between(king, slider);
    const int blockers = (path & board.occupied()).count();
    if (blockers == (cannons.has(slider) ? 2 : 1)) pins.pinned |= path;
    if (blockers == 0) pins.screen_points |= path;
  }
  for (const Square horse : horse_range(king) & board.pieces(PieceType::Horse) & enemies)
    pins.pinned |= Bitboard::of(horse_leg(horse, king));
  return pins;
}

Bitboard safe_targets(const Board& board, Square from, Bitboard targets) {
  for (const Square to : targets)
    if (!board.is_safe(Move(from, to))) targets ^= Bitboard::of(to);
  return targets;
}

/// Calls `visit(from, targets)` for each of `movers`, which are pieces of `us`, except the king and the soldiers. The
/// targets may hold friendly pieces.
template <class Visit>
[[gnu::always_inline]] inline void for_each_non_soldier(const Board& board, Color us, Bitboard movers, Visit visit) {
  const Bitboard occupied = board.occupied();
  for_each_in_own_half(us, movers & board.pieces(PieceType::Advisor),
                       [&](Square from) { visit(from, advisor_attacks(from)); });
  for_each_in_own_half(us, movers & board.pieces(PieceType::Elephant),
                       [&](Square from) { visit(from, elephant_attacks(from, occupied)); });
  for (const Square from : board.pieces(PieceType::Horse) & movers) visit(from, horse_attacks(from, occupied));
  for (const Square from : board.pieces(PieceType::Cannon) & movers) {
    const LineAttacks lines(from, occupied);
    visit(from, (lines.chariot() & ~occupied) | (lines.cannon() & occupied));
  }
  for (const Square from : board.pieces(PieceType::Chariot) & movers)
    visit(from, LineAttacks(from, occupied).chariot());
}

/// As `for_each_non_soldier`, and for the soldiers too.
template <class Visit>
[[gnu::always_inline]] inline void for_each_piece(const Board& board, Color us, Bitboard movers, Visit visit) {
  for (const Square from : board.pieces(PieceType::Soldier) & movers) visit(from, soldier_attacks(us, from));
  for_each_non_soldier(board, us, movers, visit);
}

template <class Emit>
void generate_king_moves(const Board& board, Color us, Bitboard wanted, Emit& emit) {
  const Square king = board.king(us);
  const Bitboard without_king = board.occupied() ^ Bitboard::of(king);
  Bitboard targets = king_attacks(king) & wanted;
  for_each_in_own_half(us, targets, [&](Square to) {
    if (board.checkers(~us, to, without_king)) targets ^= Bitboard::of(to);
  });
  emit(king, targets);
}

template <class Emit>
[[gnu::flatten]] void generate_evasions(const Board& board, Color us, Bitboard wanted, Emit emit) {
  // Whatever else checks, a move must deal with this piece: take it, block it, or take its screen away.
  const Square king = board.king(us);
  const Square checker = board.checkers_of(us).first();
  const Bitboard path = board.piece_on(checker).type() == PieceType::Horse ? Bitboard::of(horse_leg(checker, king))
                                                                           : between(king, checker);
  const Bitboard evasion_targets = (path | Bitboard::of(checker)) & wanted;
  for_each_piece(board, us, board.pieces(us), [&](Square from, Bitboard targets) {
    if (const Bitboard candidates = targets & (path.has(from) ? wanted : evasion_targets))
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
  const Pins pins = find_pins(board, us);
  const Bitboard allowed = wanted & ~pins.screen_points;
  // Short-ranged pieces seldom have a capture, which one test shows for all of them.
  Bitboard movers = board.pieces(us);
  if (!(soldier_attacks(us, board.pieces(us, PieceType::Soldier)) & wanted))
    movers &= ~board.pieces(PieceType::Soldier);
  if (!(own_half(us) & wanted)) movers &= ~(board.pieces(PieceType::Advisor) | board.pieces(PieceType::Elephant));
  for_each_piece(board, us, movers, [&](Square from, Bitboard targets) {
    emit(from, pins.pinned.has(from) ? safe_targets(board, from, targets & wanted) : targets & allowed);
  });
  generate_king_moves(board, us, wanted, emit);
}

/// The steps of all `soldiers` of `us` that end on `allowed`, a direction at a time.
int count_soldier_steps(Color us, Bitboard soldiers, Bitboard allowed) {
  constexpr int kRankShift = Square::kFiles;
  constexpr int kFifthRankShift = Bitboard::kHalf - kRankShift;
  constexpr std::uint64_t kPoints = own_half(Color::Red).red;
  const bool red = us == Color::Red;
  const Bitboard ahead =
      red ? Bitboard{soldiers.red << kRankShift, soldiers.black << kRankShift | soldiers.red >> kFifthRankShift}
          : Bitboard{soldiers.red >> kRankShift | soldiers.black << kFifthRankShift, soldiers.black >> kRankShift};
  const std::uint64_t across = red ? soldiers.black : soldiers.red;
  const std::uint64_t allowed_across = red ? allowed.black : allowed.red;
  const std::uint64_t left = (across & ~tables::kFileBits) >> 1;
  const std::uint64_t right = (across << 1) & ~tables::kFileBits & kPoints;
  return (ahead & allowed & Bitboard{kPoints, kPoints}).count() + std::popcount(left & allowed_across) +
         std::popcount(right & allowed_across);
}

/// Quicker than adding up what `generate` emits: a count has no order, so the pinned pieces can wait until last.
[[gnu::flatten]] int count_moves(const Position<Xiangqi>& pos) {
  const Board& board = pos.board();
  const Color us = pos.side_to_move();
  const Bitboard ours = board.pieces(us);
  int count = 0;
  auto add = [&count](Square, Bitboard targets) { count += targets.count(); };
  if (pos.in_check()) {
    generate_evasions(board, us, ~ours, add);
    return count;
  }
  const Pins pins = find_pins(board, us);
  const Bitboard allowed = ~(ours | pins.screen_points);
  const Bitboard unpinned = ours & ~pins.pinned;
  count += count_soldier_steps(us, unpinned & board.pieces(PieceType::Soldier), allowed);
  for_each_non_soldier(board, us, unpinned, [&](Square from, Bitboard targets) { add(from, targets & allowed); });
  if (const Bitboard pinned = ours & pins.pinned)
    for_each_piece(board, us, pinned,
                   [&](Square from, Bitboard targets) { add(from, safe_targets(board, from, targets & ~ours)); });
  generate_king_moves(board, us, ~ours, add);
  return count;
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

int Position<Xiangqi>::count_legal_moves() const { return xiangqi::count_moves(*this); }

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
