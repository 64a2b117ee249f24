#include "common/notation/coordinates.h"

#include "common/core/strings.h"
#include "common/notation/diagram.h"
#include "common/notation/fen.h"
#include "common/rules/games.h"
#include "common/rules/names.h"

namespace chuhe {
namespace {

/// Takes a square off the front of `text`.
template <Game G>
std::optional<typename G::Square> take_square(std::string_view& text, int first_rank) {
  if (text.size() < 2 || !is_digit(text[1])) return std::nullopt;
  const bool ten = text.substr(1, 2) == "10";
  const int file = to_lower(text[0]) - 'a';
  const int rank = (ten ? 10 : text[1] - '0') - first_rank;
  if (!G::Square::exists(file, rank)) return std::nullopt;
  text.remove_prefix(ten ? 3 : 2);
  return G::Square::at(file, rank);
}

template <Game G>
std::string why_illegal(const Position<G>& pos, typename G::Move move) {
  const auto piece = pos.piece_on(move.from());
  if (!piece) return tr("there is no piece to move");
  if (piece.color() != pos.side_to_move()) return tr("it is {}'s turn", side_name<G>(pos.side_to_move()));
  if constexpr (std::same_as<G, Promotion>)
    if (xiangqi::is_promotion(move)) return explain_illegal(pos, move);
  if constexpr (std::same_as<G, Chess>)
    if (pos.is_legal({move.from(), move.to(), chess::PieceType::Queen})) return tr("add the new piece: q, r, b or n");
  if constexpr (OnXiangqiBoard<G>)
    if (pos.board().can_reach(move)) return tr("the king would be in check, or face the other king");
  return tr("the {} cannot move there", piece_noun(piece));
}

}  // namespace

template <Game G>
std::optional<typename G::Square> parse_square(std::string_view text) {
  const auto square = take_square<G>(text, kFirstRank<G>);
  return text.empty() ? square : std::nullopt;
}

template <Game G>
std::optional<typename G::Move> parse_coordinates(std::string_view text, int first_rank) {
  const auto from = take_square<G>(text, first_rank);
  if (text.starts_with('-')) text.remove_prefix(1);
  const auto to = take_square<G>(text, first_rank);
  if (!from || !to) return std::nullopt;
  if (text.empty()) return typename G::Move(*from, *to);
  if constexpr (std::same_as<G, Chess>)
    if (const auto promotion = piece_from_fen_letter<G>(text[0]); promotion && text.size() == 1)
      return Chess::Move(*from, *to, promotion.type());
  return std::nullopt;
}

template <Game G>
std::string to_coordinates(typename G::Move move, int first_rank) {
  if (first_rank == kFirstRank<G>) return move.name();
  return fmt::format("{}{}{}{}{}", char('a' + move.from().file()), move.from().rank() + first_rank,
                     char('a' + move.to().file()), move.to().rank() + first_rank, move.name().substr(4));
}

template <Game G>
Result<typename G::Move> parse_legal_move(const Position<G>& pos, std::string_view text, int first_rank) {
  const auto move = parse_coordinates<G>(text, first_rank);
  if (!move) return fail("{} is not a move from one point of the board to another", in_quotes(text));
  if (!pos.is_legal(*move)) return fail("{} is illegal: {}", in_quotes(text), why_illegal(pos, *move));
  return *move;
}

template <Game G>
Result<History<G>> play_moves(const Position<G>& first, std::span<const std::string_view> moves, int first_rank) {
  History<G> history(first);
  history.reserve(int(moves.size()));
  for (const std::string_view text : moves) {
    const auto move = parse_legal_move(history.current(), text, first_rank);
    if (!move) return fail("move {}: {}", history.plies() + 1, move.error().message);
    history.push(*move);
  }
  return history;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define CHUHE_INSTANTIATE(G)                                                            \
  template std::optional<G::Square> parse_square<G>(std::string_view);                  \
  template std::optional<G::Move> parse_coordinates<G>(std::string_view, int);          \
  template std::string to_coordinates<G>(G::Move, int);                                 \
  template Result<G::Move> parse_legal_move(const Position<G>&, std::string_view, int); \
  template Result<History<G>> play_moves(const Position<G>&, std::span<const std::string_view>, int);
// NOLINTEND(bugprone-macro-parentheses)
CHUHE_FOR_EACH_GAME(CHUHE_INSTANTIATE)

}  // namespace chuhe
