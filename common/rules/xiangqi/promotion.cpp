#include "common/rules/xiangqi/promotion.h"

#include <cassert>

namespace chuhe {
namespace xiangqi {
namespace {

constexpr ByColor<Bitboard> kBackRanks = {points_where([](Square square) { return square.rank() == 0; }),
                                          points_where([](Square square) { return square.rank() == 9; })};

bool may_stand_in_promotion(Piece piece, Square square) {
  const int from_edge = std::min(square.file(), square.mirrored().file());
  return may_stand_on(piece, square) || (piece.type() == PieceType::Soldier && (from_edge == 2 || from_edge == 3));
}

/// No cycle holds a promotion, so Xiangqi's rules judge it.
std::vector<Position<Xiangqi>> as_plain(std::span<const Position<Promotion>> cycle) {
  return {cycle.begin(), cycle.end()};
}

std::vector<PlacedPiece<Promotion>> as_variant(const std::vector<PlacedPiece<Xiangqi>>& pieces) {
  std::vector<PlacedPiece<Promotion>> same;
  same.reserve(pieces.size());
  for (const auto [piece, square] : pieces) same.push_back({piece, square});
  return same;
}

}  // namespace

Ruling PromotionRules::judge_cycle(std::span<const Position<Promotion>> cycle) const {
  return Rules::judge_cycle(as_plain(cycle));
}

std::vector<CycleMove<Promotion>> PromotionRules::explain_cycle(std::span<const Position<Promotion>> cycle) const {
  std::vector<CycleMove<Promotion>> steps;
  for (const CycleMove<Xiangqi>& step : Rules::explain_cycle(as_plain(cycle)))
    steps.push_back(
        {step.ply, step.mover, step.move, step.checks, as_variant(step.chases), as_variant(step.perpetually_chased)});
  return steps;
}

}  // namespace xiangqi

Result<Position<Promotion>> Position<Promotion>::from_setup(const Setup<Promotion>& setup) {
  return validated(setup, xiangqi::may_stand_in_promotion).map([](const Plain& plain) { return Position(plain); });
}

xiangqi::Bitboard Position<Promotion>::promotable() const {
  using enum xiangqi::PieceType;
  if (in_check_ || board_.pieces(side_, Soldier).count() >= xiangqi::kFullSet[Soldier]) return {};
  return (board_.pieces(side_, Advisor) | board_.pieces(side_, Elephant)) & xiangqi::kBackRanks[side_];
}

MoveList<Promotion> Position<Promotion>::legal_moves() const {
  MoveList<Promotion> moves = Plain::legal_moves();
  for (const Square square : promotable()) moves.push_back(Move(square, square));
  return moves;
}

void Position<Promotion>::add_captures(MoveList<Promotion>& moves) const {
  Plain::add_captures(moves);
  for (const Square square : promotable()) moves.push_back(Move(square, square));
}

bool Position<Promotion>::is_legal(Move move) const {
  if (!xiangqi::is_promotion(move)) return Plain::is_legal(move);
  return move.to().index() < Square::kCount && promotable().has(move.to());
}

Position<Promotion> Position<Promotion>::promoted(Move move) const {
  assert(is_legal(move));
  const Square square = move.to();
  Position next = after_null_move();
  next.board_.replace(new_soldier(), square);
  next.key_ ^= kPieceKeys<Xiangqi>[piece_on(square)][square] ^ kPieceKeys<Xiangqi>[new_soldier()][square];
  next.last_move_ = move;
  next.halfmove_clock_ = next.checkless_clock_ = 0;
  next.checks_given_ = {};
  return next;
}

BoardChange<Promotion> Position<Promotion>::change(Move move) const {
  BoardChange<Promotion> change;
  change.removed.push_back({piece_on(move.from()), move.from()});
  change.added.push_back({xiangqi::is_promotion(move) ? new_soldier() : piece_on(move.from()), move.to()});
  if (const Piece victim = captured(move)) change.removed.push_back({victim, move.to()});
  return change;
}

bool Position<Promotion>::see_at_least(Move move, int threshold) const {
  if (!xiangqi::is_promotion(move)) return Plain::see_at_least(move, threshold);
  return Xiangqi::see_value(new_soldier().type()) - Xiangqi::see_value(piece_on(move.to()).type()) >= threshold;
}

}  // namespace chuhe
