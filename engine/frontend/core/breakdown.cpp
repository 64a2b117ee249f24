#include "engine/frontend/core/breakdown.h"

#include "common/rules/names.h"

namespace chuhe::engine {
namespace {

std::string breakdown_row(std::string_view name, int score) { return fmt::format("{:>+6}  {}\n", score, name); }

template <Game G>
int evaluate_for_white(const Position<G>& pos, const EvaluationSettings& settings) {
  const int score = evaluate(pos, settings);
  return pos.side_to_move() == Color::White ? score : -score;
}

/// Fails if the position is not valid without the piece, as when it shields a king.
template <Game G>
Result<Position<G>> without_piece(const Position<G>& pos, typename G::Square square) {
  Setup<G> setup = pos.setup();
  setup.board[square] = {};
  setup.rights = {};
  return Position<G>::from_setup(setup);
}

}  // namespace

template <Game G>
std::string describe_pieces(const Position<G>& pos, const EvaluationSettings& settings) {
  const int total = evaluate_for_white(pos, settings);
  std::string text;
  for (const Color color : kColors)
    for (int type = int(G::PieceType::King) - 1; type > 0; --type)
      for (const auto square : occupied_squares(pos)) {
        const typename G::Piece piece(color, typename G::PieceType(type));
        if (pos.piece_on(square) != piece) continue;
        const std::string name = tr("{} {} on {}", side_adjective<G>(color), piece_noun(piece), square.name());
        const Result<Position<G>> rest = without_piece(pos, square);
        text += rest ? breakdown_row(name, total - evaluate_for_white(*rest, settings))
                     : fmt::format("{:>6}  {}\n", "", tr("{}, which shields a king", name));
      }
  return text + breakdown_row(tr("the position, for {}", side_name<G>(Color::White)), total);
}

template <Game G>
std::string describe_terms(const Position<G>& pos) {
  const int total = evaluate_for_white(pos, {});
  int rest = total;
  std::string text;
  for (const HcePart& part : hce_parts(pos)) {
    if (part.score != 0) text += breakdown_row(translate(part.name), part.score);
    rest -= part.score;
  }
  if (rest != 0) text += breakdown_row(tr("knowledge of endings, and rounding"), rest);
  return text + breakdown_row(tr("the hand-crafted evaluation, for {}", side_name<G>(Color::White)), total);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define CHUHE_INSTANTIATE_BREAKDOWN(G)                                                 \
  template std::string describe_pieces(const Position<G>&, const EvaluationSettings&); \
  template std::string describe_terms(const Position<G>&);
// NOLINTEND(bugprone-macro-parentheses)
CHUHE_FOR_EACH_GAME(CHUHE_INSTANTIATE_BREAKDOWN)

}  // namespace chuhe::engine
