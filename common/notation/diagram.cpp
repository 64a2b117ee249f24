#include "common/notation/diagram.h"

namespace chuhe {
namespace {

template <Game G>
std::string explain_misfit(const Diagram<G>& pos, typename G::Move move) {
  if (move.from().index() >= G::Square::kCount || move.to().index() >= G::Square::kCount) return "it leaves the board";
  const auto piece = pos.piece_on(move.from());
  if (!piece) return fmt::format("there is no piece on {}", move.from().name());
  if (piece.color() != pos.side_to_move()) return fmt::format("it is {}'s turn", G::color_name(pos.side_to_move()));
  if constexpr (std::same_as<G, Xiangqi>) {
    if (xiangqi::is_promotion(move) && pos.has_promotion_rule()) return std::string(kPromotionRule);
    if (xiangqi::is_promotion(move) &&
        (piece.type() == G::PieceType::Advisor || piece.type() == G::PieceType::Elephant))
      return "a piece becomes a soldier only in the Promotion variant";
    if (pos.board().can_reach(move))
      return pos.captured(move).type() == G::PieceType::King ? "it captures the king"
                                                             : "the king would be in check, or face the other king";
  }
  return fmt::format("the {} cannot move from {} to {}", G::piece_name(piece.type()), move.from().name(),
                     move.to().name());
}

}  // namespace

namespace xiangqi {

Diagram::Diagram(const Setup<Xiangqi>& setup) : side_(setup.side_to_move) {
  for (int index = 0; index < Square::kCount; ++index)
    if (const Piece piece = setup.board[Square(index)]) board_.put(piece, Square(index));
}

Diagram::Diagram(const Position<Promotion>& pos)
    : board_(pos.board()), side_(pos.side_to_move()), has_promotion_rule_(true) {
  for (const Square square : board_.pieces(side_))
    if (is_promotion(Move(square, square)) && pos.is_legal(Move(square, square))) promotable_ |= Bitboard::of(square);
}

Setup<Xiangqi> Diagram::setup() const {
  Setup<Xiangqi> setup{.side_to_move = side_};
  for (const Square square : board_.occupied()) setup.board[square] = piece_on(square);
  return setup;
}

bool Diagram::has_legal_move() const {
  for (const Square from : board_.pieces(side_))
    for (const Square to : board_.attacks_from(from) | lines_of(from))
      if (is_legal(Move(from, to))) return true;
  return false;
}

}  // namespace xiangqi

std::string explain_illegal(const Diagram<Xiangqi>& pos, Xiangqi::Move move) {
  return explain_misfit<Xiangqi>(pos, move);
}

std::string explain_illegal(const Diagram<Chess>& pos, Chess::Move move) { return explain_misfit<Chess>(pos, move); }

}  // namespace chuhe
