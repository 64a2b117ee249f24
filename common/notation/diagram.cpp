#include "common/notation/diagram.h"

#include "common/rules/names.h"

namespace chuhe {
namespace {

template <Game G>
std::string explain_misfit(const Diagram<G>& pos, typename G::Move move) {
  if (move.from().index() >= G::Square::kCount || move.to().index() >= G::Square::kCount)
    return tr("it leaves the board");
  const auto piece = pos.piece_on(move.from());
  if (!piece) return tr("there is no piece on {}", point_name(move.from()));
  if (piece.color() != pos.side_to_move()) return tr("it is {}'s turn", side_name<G>(pos.side_to_move()));
  if constexpr (std::same_as<G, Xiangqi>) {
    if (xiangqi::is_promotion(move) && pos.has_promotion_rule())
      return tr(
          "only an advisor or elephant on its back rank becomes a soldier, when not in check and with fewer than five");
    if (xiangqi::is_promotion(move) &&
        (piece.type() == G::PieceType::Advisor || piece.type() == G::PieceType::Elephant))
      return tr("a piece becomes a soldier only in the Promotion variant");
    if (pos.board().can_reach(move))
      return pos.captured(move).type() == G::PieceType::King ? tr("it captures the king")
                                                             : tr("the king would be in check, or face the other king");
  }
  return tr("the {} cannot move from {} to {}", piece_noun(piece), point_name(move.from()), point_name(move.to()));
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
