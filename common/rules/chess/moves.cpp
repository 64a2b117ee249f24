// The legal move generator: pins and checks narrow each piece's targets, so only king moves need a test.

#include <cassert>

#include "common/rules/chess/position.h"

namespace chuhe {
namespace chess {
namespace {

using enum PieceType;

/// Which moves to generate.
enum class Kind : std::uint8_t { Captures, Quiets, All };

/// It may leave out pieces that are not on `movers`.
Bitboard find_pinned(const Position<Chess>& pos, Square king, Bitboard movers) {
  const Bitboard queens = pos.pieces(Queen);
  const tables::Reach& lines = tables::kReach[king];
  const auto with_mover = [&](Bitboard line) { return line & -Bitboard((line & movers) != 0); };
  const Bitboard snipers = ((with_mover(lines.rank) | with_mover(lines.file)) & (pos.pieces(Rook) | queens)) |
                           ((with_mover(lines.rising) | with_mover(lines.falling)) & (pos.pieces(Bishop) | queens));
  Bitboard pinned = 0;
  for (const Square slider : Squares{snipers & pos.pieces(~pos.side_to_move())})
    if (const Bitboard blockers = between(king, slider) & pos.occupied(); std::has_single_bit(blockers))
      pinned |= blockers;
  return pinned;
}

Bitboard castling_targets(const Position<Chess>& pos, Square king) {
  const Color us = pos.side_to_move();
  Bitboard targets = 0;
  for (const Wing wing : {Wing::King, Wing::Queen}) {
    if (pos.in_check() || !pos.rights().may_castle(us, wing)) continue;
    const int step = wing == Wing::King ? 1 : -1;
    const Square rook = Square::at(wing == Wing::King ? 7 : 0, king.rank());
    if (!(between(king, rook) & pos.occupied()) && !pos.attackers(~us, Square(king.index() + step), pos.occupied()))
      targets |= bit(Square(king.index() + 2 * step));
  }
  return targets;
}

/// Calls `emit(from, targets, promotes)` with the legal moves of the pieces on `movers`. Of the king's moves, which
/// cost a test each, only those to `king_targets` are given.
template <class Emit>
void generate(const Position<Chess>& pos, Kind kind, Bitboard movers, Emit emit, Bitboard king_targets = ~Bitboard{0}) {
  const Color us = pos.side_to_move();
  const Square king = pos.king(us);
  const Bitboard occupied = pos.occupied();
  const Bitboard wanted = kind == Kind::Captures ? pos.pieces(~us) : kind == Kind::Quiets ? ~occupied : ~pos.pieces(us);
  movers &= pos.pieces(us);

  if (movers & bit(king)) {
    Bitboard targets = (king_attacks(king) | castling_targets(pos, king)) & wanted & king_targets;
    for (const Square to : Squares{targets})
      if (pos.attackers(~us, to, occupied ^ bit(king))) targets ^= bit(to);
    emit(king, targets, false);
  }
  if (std::popcount(pos.checkers()) > 1) return;

  const Bitboard evasion_targets =
      pos.in_check() ? pos.checkers() | between(king, first(pos.checkers())) : ~Bitboard{0};
  const Bitboard pinned = find_pinned(pos, king, movers);
  const auto allowed = [&](Square from) {
    return pinned & bit(from) ? evasion_targets & line_through(king, from) : evasion_targets;
  };

  for (const Square from : Squares{movers & pos.pieces(Pawn)}) {
    const Bitboard step = forward(us, bit(from)) & ~occupied;
    const Bitboard double_step = forward(us, step) & ~occupied & rank_bits(us, 3);
    const Bitboard targets = (step | double_step | (pawn_attacks(us, from) & pos.pieces(~us))) & allowed(from);
    if (from.seen_by(us).rank() < 6)
      emit(from, targets & wanted, false);
    else if (kind != Kind::Quiets)
      emit(from, targets, true);
  }
  if (kind != Kind::Quiets)
    for (const Square from : Squares{movers & pos.en_passant_capturers()})
      emit(from, bit(*pos.rights().en_passant), false);
  for (const Square from : Squares{movers & pos.pieces(Knight) & ~pinned})
    emit(from, knight_attacks(from) & wanted & evasion_targets, false);
  for (const Square from : Squares{movers & (pos.pieces(Bishop) | pos.pieces(Queen))})
    emit(from, bishop_attacks(from, occupied) & wanted & allowed(from), false);
  for (const Square from : Squares{movers & (pos.pieces(Rook) | pos.pieces(Queen))})
    emit(from, rook_attacks(from, occupied) & wanted & allowed(from), false);
}

void add_moves(const Position<Chess>& pos, Kind kind, Bitboard movers, MoveList<Chess>& moves) {
  generate(pos, kind, movers, [&](Square from, Bitboard targets, bool promotes) {
    for (const Square to : Squares{targets})
      if (promotes)
        for (const PieceType type : {Queen, Knight, Rook, Bishop}) moves.push_back(Move(from, to, type));
      else
        moves.push_back(Move(from, to));
  });
}

}  // namespace
}  // namespace chess

MoveList<Chess> Position<Chess>::legal_moves() const {
  MoveList<Chess> moves;
  chess::add_moves(*this, chess::Kind::All, occupied(), moves);
  return moves;
}

int Position<Chess>::count_legal_moves() const {
  int count = 0;
  chess::generate(*this, chess::Kind::All, occupied(), [&](Square, Bitboard targets, bool promotes) {
    count += std::popcount(targets) * (promotes ? 4 : 1);
  });
  return count;
}

void Position<Chess>::add_captures(MoveList<Chess>& moves) const {
  chess::add_moves(*this, chess::Kind::Captures, occupied(), moves);
}

void Position<Chess>::add_quiets(MoveList<Chess>& moves) const {
  chess::add_moves(*this, chess::Kind::Quiets, occupied(), moves);
}

void Position<Chess>::add_evasions(MoveList<Chess>& moves) const {
  assert(in_check());
  chess::add_moves(*this, chess::Kind::All, occupied(), moves);
}

[[gnu::flatten]] bool Position<Chess>::is_legal(Move move) const {
  const Bitboard to = chess::bit(move.to());
  const PieceType promotion = move.promotion();
  bool found = false;
  const auto look = [&](Square /*from*/, Bitboard targets, bool promotes) {
    if (targets & to)
      found = promotes ? promotion >= PieceType::Knight && promotion <= PieceType::Queen : promotion == PieceType::None;
  };
  chess::generate(*this, chess::Kind::All, chess::bit(move.from()), look, to);
  return found;
}

}  // namespace chuhe
