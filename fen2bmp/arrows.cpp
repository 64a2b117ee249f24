#include "fen2bmp/arrows.h"

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/notation/scanning.h"
#include "common/record/main_line.h"
#include "common/record/pgn/move_words.h"

namespace chuhe::fen2bmp {
namespace {

/// Whether the text was meant as two points, which may be off the board.
bool names_two_points(std::string text) {
  std::erase(text, '-');
  return text.size() == 4 && is_letter_code(text[0]) && is_digit(text[1]) && is_letter_code(text[2]) &&
         is_digit(text[3]);
}

/// In Chinese notation, Black's numbers are digits and Red's are not. Other notations do not tell the side.
Color likely_mover(std::string_view word, Color to_move) {
  if (notation_of(word) != Notation::Chinese) return to_move;
  return std::ranges::any_of(to_narrow(word), is_digit) ? Color::Black : Color::Red;
}

template <Game G>
Setup<G> with_turn(Setup<G> setup, Color side) {
  if constexpr (std::same_as<G, Chess>)
    if (side != setup.side_to_move) setup.rights.en_passant.reset();
  setup.side_to_move = side;
  return setup;
}

template <Game G>
Result<std::vector<draw::Mark>> arrows_of_moves(Setup<G> setup, std::string_view moves) {
  std::vector<draw::Mark> arrows;
  for (const std::string& word : typed_move_words(moves)) {
    const auto move_of = [&](Color side) {
      return to_diagram(with_turn(setup, side)).and_then([&](const Diagram<G>& pos) { return read_move(pos, word); });
    };
    const Color likely = likely_mover(word, setup.side_to_move);
    const Color side = move_of(likely) || !move_of(~likely) ? likely : ~likely;
    const Result<typename G::Move> move = move_of(side);
    if (!move) return fail("{}; give a move, or two points such as h2e2", move.error().message);
    arrows.push_back({draw::Shape::Arrow, draw::point_of(move->from()), draw::point_of(move->to())});
    setup = setup_after_move(with_turn(setup, side), *move);
  }
  if (arrows.empty()) return fail("{} is neither a move nor two points, such as h2e2", in_quotes(moves));
  return arrows;
}

}  // namespace

Result<std::vector<draw::Mark>> parse_arrows(std::string_view text, const draw::Scene& scene) {
  const std::string narrow = to_narrow(text);
  const std::size_t colon = narrow.find(':');
  const std::string moves(trim(std::string_view(narrow).substr(0, colon)));
  if (names_two_points(moves))
    return draw::parse_arrow(narrow, scene.game()).map([](const draw::Mark& arrow) { return std::vector{arrow}; });

  auto arrows = std::visit([&](const auto& setup) { return arrows_of_moves(setup, moves); }, scene.setup);
  if (!arrows || colon == std::string::npos) return arrows;
  const Result<draw::Rgba> paint = draw::parse_colour(trim(std::string_view(narrow).substr(colon + 1)));
  if (!paint) return fail(paint.error());
  for (draw::Mark& arrow : *arrows) arrow.paint = *paint;
  return arrows;
}

}  // namespace chuhe::fen2bmp
