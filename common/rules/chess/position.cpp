#include "common/rules/chess/position.h"

#include <algorithm>
#include <cassert>

#include "common/rules/names.h"

namespace chuhe {

using chess::bit;
using chess::Rights;
using chess::Wing;
using enum chess::PieceType;

namespace {

constexpr chess::Square king_home(Color color) { return chess::Square::at(4, 0).seen_by(color); }
constexpr chess::Square rook_home(Color color, Wing wing) {
  return chess::Square::at(wing == Wing::King ? 7 : 0, 0).seen_by(color);
}

/// The castling rights that end when a move leaves or enters a square.
constexpr auto kRightsLost = [] {
  chess::BySquare<std::uint8_t> lost{};
  for (const Color color : kColors)
    for (const Wing wing : {Wing::King, Wing::Queen})
      for (const auto square : {king_home(color), rook_home(color, wing)}) lost[square] |= Rights::bit(color, wing);
  return lost;
}();

Key key_of(const Rights& rights) {
  return mix_bits(Key(rights.castling) << 8 | Key(rights.en_passant ? rights.en_passant->index() : 0) << 16);
}

}  // namespace

Position<Chess> Position<Chess>::start() {
  static const Position start = [] {
    constexpr PieceType kBackRank[] = {Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook};
    Setup<Chess> setup{.rights = {.castling = 0b1111}};
    for (const Color color : kColors)
      for (int file = 0; file < Square::kFiles; ++file) {
        setup.board[Square::at(file, 0).seen_by(color)] = Piece(color, kBackRank[file]);
        setup.board[Square::at(file, 1).seen_by(color)] = Piece(color, Pawn);
      }
    return *from_setup(setup);
  }();
  return start;
}

Result<> Position<Chess>::validate(const Rights& rights) const {
  for (const Color color : kColors) {
    const std::string_view side = side_name<Chess>(color);
    const auto count = [&](PieceType type) { return std::popcount(pieces(color, type)); };
    if (count(King) == 0) return fail("{} has no {}", side, piece_noun(Piece(color, King)));
    if (count(King) > 1) return fail("{} has more than 1 king", side);
    int pawns = count(Pawn) + std::max(count(Queen) - 1, 0);
    for (const PieceType type : {Knight, Bishop, Rook}) pawns += std::max(count(type) - 2, 0);
    if (pawns > 8) return fail("{} has more than 8 pawns and promoted pieces", side);
    if (const Bitboard stray = pieces(Pawn) & chess::rank_bits(color, 0))
      return fail("a pawn cannot stand on {}", chess::first(stray).name());
    for (const Wing wing : {Wing::King, Wing::Queen})
      if (rights.may_castle(color, wing) &&
          (king(color) != king_home(color) || piece_on(rook_home(color, wing)) != Piece(color, Rook)))
        return fail("{} may castle only with the king on {} and a rook on {}", side, king_home(color).name(),
                    rook_home(color, wing).name());
  }
  if (attackers(side_, king(~side_), occupied()))
    return fail("{} is in check but not to move", side_name<Chess>(~side_));
  if (rights.en_passant) {
    const Bitboard passed = bit(*rights.en_passant) & chess::rank_bits(side_, 5);
    if (!(chess::forward(~side_, passed) & pieces(~side_, Pawn)) ||
        ((passed | chess::forward(side_, passed)) & occupied()))
      return fail("no pawn has just passed over {}", rights.en_passant->name());
  }
  return {};
}

Result<Position<Chess>> Position<Chess>::from_setup(const Setup<Chess>& setup) {
  Position pos;
  pos.side_ = setup.side_to_move;
  pos.key_ = pos.side_ == Color::Black ? kBlackToMoveKey : 0;
  for (const Square square : Square::all())
    if (setup.board[square]) pos.put(setup.board[square], square);
  if (const Result<> valid = pos.validate(setup.rights); !valid) return fail(valid.error());
  pos.set_rights(setup.rights);
  pos.checkers_ = pos.attackers(~pos.side_, pos.king(pos.side_), pos.occupied());
  pos.halfmove_clock_ = setup.halfmove_clock;
  pos.game_ply_ = 2 * (setup.fullmove_number - 1) + int(pos.side_);
  return pos;
}

Setup<Chess> Position<Chess>::setup() const { return {board_, side_, rights_, halfmove_clock_, fullmove_number()}; }

void Position<Chess>::put(Piece piece, Square square) {
  board_[square] = piece;
  by_type_[piece.type()] |= bit(square);
  by_color_[piece.color()] |= bit(square);
  key_ ^= kPieceKeys<Chess>[piece][square];
}

void Position<Chess>::remove(Square square) {
  const Piece piece = std::exchange(board_[square], Piece());
  by_type_[piece.type()] ^= bit(square);
  by_color_[piece.color()] ^= bit(square);
  key_ ^= kPieceKeys<Chess>[piece][square];
}

void Position<Chess>::set_rights(const Rights& rights) {
  if (rights == rights_) return;
  key_ ^= key_of(rights_);
  rights_ = rights;
  // A right that cannot be used must not tell two occurrences of a position apart.
  if (!en_passant_capturers()) rights_.en_passant.reset();
  key_ ^= key_of(rights_);
}

Position<Chess>::Bitboard Position<Chess>::en_passant_capturers() const {
  if (!rights_.en_passant) return 0;
  const Bitboard target = bit(*rights_.en_passant);
  const Bitboard present = occupied() ^ target ^ chess::forward(~side_, target);
  Bitboard capturers = 0;
  for (const Square from : chess::Squares{chess::pawn_attacks(~side_, *rights_.en_passant) & pieces(side_, Pawn)})
    if (!attackers(~side_, king(side_), present ^ bit(from))) capturers |= bit(from);
  return capturers;
}

BoardChange<Chess> Position<Chess>::change(Move move) const {
  const Piece mover = piece_on(move.from());
  BoardChange<Chess> change;
  change.removed.push_back({mover, move.from()});
  change.added.push_back({move.promotion() == None ? mover : Piece(side_, move.promotion()), move.to()});
  if (const Piece victim = captured(move)) {
    change.removed.push_back(
        {victim, is_en_passant(move) ? Square::at(move.to().file(), move.from().rank()) : move.to()});
  } else if (is_castling(move)) {
    const Piece rook(side_, Rook);
    change.removed.push_back({rook, rook_home(side_, move.to().file() == 6 ? Wing::King : Wing::Queen)});
    change.added.push_back({rook, Square((move.from().index() + move.to().index()) / 2)});
  }
  return change;
}

inline Position<Chess>::Bitboard Position<Chess>::checkers_after(Move move) const {
  const Square target = king(~side_);
  const Bitboard from = bit(move.from());
  const Bitboard to = bit(move.to());
  const Bitboard present = (occupied() ^ from) | to;
  const PieceType type = piece_on(move.from()).type();
  const auto sliders = [&](PieceType kind) {
    return ((pieces(kind) | pieces(Queen)) & pieces(side_) & ~from) | (type == kind || type == Queen ? to : 0);
  };
  const chess::tables::Reach& reach = chess::tables::kReach[target];
  Bitboard checkers = to & (type == Knight ? reach.knight : type == Pawn ? reach.pawn[~side_] : 0);
  if ((from | to) & (reach.rising | reach.falling))
    checkers |= chess::bishop_attacks(target, present) & sliders(Bishop);
  if ((from | to) & (reach.rank | reach.file)) checkers |= chess::rook_attacks(target, present) & sliders(Rook);
  return checkers;
}

bool Position<Chess>::gives_check(Move move) const {
  return is_plain(move) ? checkers_after(move) != 0 : after(move).in_check();
}

Key Position<Chess>::key_after(Move move) const {
  const Piece mover = piece_on(move.from());
  const bool may_change_rights = rights_.en_passant ||
                                 (rights_.castling & (kRightsLost[move.from()] | kRightsLost[move.to()])) ||
                                 (mover.type() == Pawn && (chess::king_attacks(move.to()) & pieces(~side_, Pawn)));
  if (may_change_rights || move.promotion() != None) return after(move).key();
  const auto& keys = kPieceKeys<Chess>;
  return key_ ^ kBlackToMoveKey ^ keys[mover][move.from()] ^ keys[mover][move.to()] ^
         keys[piece_on(move.to())][move.to()];
}

[[gnu::flatten]] Position<Chess> Position<Chess>::after(Move move) const {
  assert(is_legal(move));
  Position next = *this;
  if (is_plain(move)) [[likely]] {
    if (piece_on(move.to())) next.remove(move.to());
    next.remove(move.from());
    next.put(piece_on(move.from()), move.to());
    next.checkers_ = checkers_after(move);
  } else {
    const BoardChange<Chess> changed = change(move);
    for (const auto& gone : changed.removed) next.remove(gone.square);
    for (const auto& come : changed.added) next.put(come.piece, come.square);
    next.checkers_ = next.attackers(side_, next.king(~side_), next.occupied());
  }
  next.side_ = ~side_;
  next.key_ ^= kBlackToMoveKey;
  next.last_move_ = move;
  ++next.game_ply_;

  const bool pawn_move = piece_on(move.from()).type() == Pawn;
  const bool irreversible = pawn_move || captured(move);
  next.halfmove_clock_ = irreversible ? 0 : halfmove_clock_ + 1;
  next.reversible_plies_ = irreversible ? 0 : reversible_plies_ + 1;

  Rights rights{std::uint8_t(rights_.castling & ~kRightsLost[move.from()] & ~kRightsLost[move.to()])};
  if (pawn_move && (move.from().index() ^ move.to().index()) == 16)
    rights.en_passant = Square((move.from().index() + move.to().index()) / 2);
  next.set_rights(rights);
  return next;
}

Position<Chess> Position<Chess>::after_null_move() const {
  assert(!in_check());
  Position next = *this;
  next.side_ = ~side_;
  next.key_ ^= kBlackToMoveKey;
  next.last_move_ = Move();
  next.reversible_plies_ = 0;
  ++next.game_ply_;
  next.set_rights({rights_.castling});
  return next;
}

bool Position<Chess>::insufficient_material() const {
  if (pieces(Pawn) | pieces(Rook) | pieces(Queen)) return false;
  const Bitboard bishops = pieces(Bishop);
  if (pieces(Knight)) return std::has_single_bit(pieces(Knight) | bishops);
  return !(bishops & chess::kDarkSquares) || !(bishops & ~chess::kDarkSquares);
}

std::vector<CycleMove<Chess>> chess::Rules::explain_cycle(std::span<const Position<Chess>> cycle) const {
  std::vector<CycleMove<Chess>> steps;
  for (const Position<Chess>& pos : cycle.subspan(1))
    steps.push_back({int(steps.size()) + 1, ~pos.side_to_move(), pos.last_move(), pos.in_check()});
  return steps;
}

}  // namespace chuhe
