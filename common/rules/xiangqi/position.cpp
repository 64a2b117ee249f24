#include "common/rules/xiangqi/position.h"

#include <cassert>

#include "common/rules/names.h"

namespace chuhe {

using xiangqi::Bitboard;
using xiangqi::PieceType;

namespace {

constexpr int kCountedChecks = 10;

Result<> check_placement(const Setup<Xiangqi>& setup, bool (*may_stand_on)(Xiangqi::Piece, Xiangqi::Square)) {
  ByColor<xiangqi::ByType<int>> counts{};
  for (const auto square : Xiangqi::Square::all()) {
    const Xiangqi::Piece piece = setup.board[square];
    if (!piece) continue;
    if (!may_stand_on(piece, square))
      return fail("a {} {} cannot stand on {}", side_adjective<Xiangqi>(piece.color()), piece_noun(piece),
                  point_name(square));
    if (const int most = xiangqi::kFullSet[piece.type()]; ++counts[piece.color()][piece.type()] > most)
      return fail(Error{tr_plural("{} has more than {} {}", "{} has more than {} {}s", most,
                                  side_name<Xiangqi>(piece.color()), most, piece_noun(piece))});
  }
  for (const Color color : kColors)
    if (counts[color][PieceType::King] == 0)
      return fail("{} has no {}", side_name<Xiangqi>(color), piece_noun(Xiangqi::Piece(color, PieceType::King)));
  return {};
}

}  // namespace

Position<Xiangqi> Position<Xiangqi>::start() {
  static const Position start = [] {
    using enum PieceType;
    constexpr PieceType kBackRank[] = {Chariot, Horse, Elephant, Advisor, King, Advisor, Elephant, Horse, Chariot};
    Setup<Xiangqi> setup;
    for (const Color color : kColors)
      for (int file = 0; file < Square::kFiles; ++file) {
        setup.board[Square::at(file, 0).seen_by(color)] = Piece(color, kBackRank[file]);
        if (file == 1 || file == 7) setup.board[Square::at(file, 2).seen_by(color)] = Piece(color, Cannon);
        if (file % 2 == 0) setup.board[Square::at(file, 3).seen_by(color)] = Piece(color, Soldier);
      }
    return *from_setup(setup);
  }();
  return start;
}

Result<Position<Xiangqi>> Position<Xiangqi>::from_setup(const Setup<Xiangqi>& setup) {
  return validated(setup, xiangqi::may_stand_on);
}

Result<Position<Xiangqi>> Position<Xiangqi>::validated(const Setup<Xiangqi>& setup,
                                                       bool (*may_stand_on)(Piece, Square)) {
  if (const Result<> placed = check_placement(setup, may_stand_on); !placed) return fail(placed.error());
  Position pos;
  pos.side_ = setup.side_to_move;
  pos.key_ = pos.side_ == Color::Black ? kBlackToMoveKey : 0;
  for (const Square square : Square::all())
    if (const Piece piece = setup.board[square]) {
      pos.board_.put(piece, square);
      pos.key_ ^= kPieceKeys<Xiangqi>[piece][square];
    }
  if (const Bitboard checkers = pos.board_.checkers_of(~pos.side_)) {
    if (checkers.has(pos.board_.king(pos.side_))) return fail("the kings face each other");
    return fail("{} is in check but not to move", side_name<Xiangqi>(~pos.side_));
  }
  pos.in_check_ = bool(pos.board_.checkers_of(pos.side_));
  pos.halfmove_clock_ = pos.checkless_clock_ = setup.halfmove_clock;
  pos.game_ply_ = 2 * (setup.fullmove_number - 1) + int(pos.side_);
  return pos;
}

Setup<Xiangqi> Position<Xiangqi>::setup() const {
  Setup<Xiangqi> setup{.side_to_move = side_, .halfmove_clock = halfmove_clock_, .fullmove_number = fullmove_number()};
  for (const Square square : board_.occupied()) setup.board[square] = piece_on(square);
  return setup;
}

Position<Xiangqi> Position<Xiangqi>::after(Move move) const {
  assert(is_legal(move));
  Position next(board_);  // GCC copies a whole position, which is over 256 bytes, with the slow `rep movs`
  next.board_.play(move);
  next.key_ = key_after(move);
  next.side_ = ~side_;
  next.last_move_ = move;
  next.game_ply_ = game_ply_ + 1;
  next.in_check_ = gives_check(move);
  if (captured(move)) return next;  // the clocks and counts start again from zero
  next.checks_given_ = checks_given_;
  const bool excess_check = next.in_check_ && checks_given_[side_] >= kCountedChecks;
  const bool answers_excess_check = in_check_ && checks_given_[~side_] > kCountedChecks;
  if (next.in_check_ && checks_given_[side_] <= kCountedChecks) ++next.checks_given_[side_];
  next.reversible_plies_ = reversible_plies_ + 1;
  next.halfmove_clock_ = halfmove_clock_ + int(!excess_check && !answers_excess_check);
  next.checkless_clock_ = checkless_clock_ + int(!in_check_ && !next.in_check_);
  return next;
}

Position<Xiangqi> Position<Xiangqi>::after_null_move() const {
  assert(!in_check_);
  Position next = *this;
  next.key_ ^= kBlackToMoveKey;
  next.side_ = ~side_;
  next.last_move_ = Move();
  next.reversible_plies_ = 0;
  ++next.game_ply_;
  return next;
}

bool Position<Xiangqi>::is_legal(Move move) const {
  if (move.from().index() >= Square::kCount || move.to().index() >= Square::kCount) return false;
  if (!board_.pieces(side_).has(move.from()) || !board_.can_reach(move)) return false;
  return (!in_check_ && !touches_zone(move, side_)) || board_.is_safe(move);
}

bool Position<Xiangqi>::checks_from_zone(Move move) const {
  const Bitboard from = Bitboard::of(move.from());
  const Bitboard to = Bitboard::of(move.to());
  const Bitboard present = (board_.occupied() ^ from) | to;
  const Square king = board_.king(~side_);
  const xiangqi::LineAttacks lines(king, present);

  xiangqi::ByType<Bitboard> origins{};
  origins[PieceType::Soldier] = xiangqi::soldier_origins(side_, king);
  origins[PieceType::Horse] = xiangqi::horse_origins(king, present);
  origins[PieceType::Cannon] = lines.cannon();
  origins[PieceType::Chariot] = lines.chariot();
  Bitboard uncovered;
  for (const PieceType type : {PieceType::Horse, PieceType::Cannon, PieceType::Chariot})
    uncovered |= origins[type] & board_.pieces(type);
  return bool((origins[piece_on(move.from()).type()] & to) | (uncovered & (board_.pieces(side_) ^ from)));
}

}  // namespace chuhe
