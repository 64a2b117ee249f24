#include "common/cli/position_options.h"

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/record/pgn/move_words.h"

namespace chuhe::cli {

std::vector<Option> with_position_options(std::vector<Option> options) {
  options.insert(options.begin(), {{"fen", "FEN", "the position before the moves (default: the usual start)"},
                                   {"moves", "MOVES", "the moves that lead to the position, in any notation"}});
  return options;
}

template <Game G>
Result<History<G>> get_position(const Arguments& arguments, std::string_view fen_note) {
  const std::optional<std::string> fen = arguments.value("fen");
  const Result<Position<G>> first = fen ? parse_position<G>(*fen) : Position<G>::start();
  if (!first) return fail("--fen: {}{}", first.error().message, fen_note);
  History<G> game(*first);
  for (const std::string& word : typed_move_words(arguments.value("moves").value_or(""))) {
    const Result<typename G::Move> move = read_move(game.current(), word);
    if (!move) return fail("--moves: ply {}: {}", game.plies() + 1, move.error().message);
    game.push(*move);
  }
  return game;
}

Result<Color> parse_side(std::string_view text) {
  const std::string side = to_lower(text);
  if (side == "red" || side == "white" || side == "红" || side == "紅") return Color::White;
  if (side == "black" || side == "黑") return Color::Black;
  return fail("{} is not a side; choose red, white or black", in_quotes(text));
}

template Result<History<Xiangqi>> get_position(const Arguments&, std::string_view);
template Result<History<Chess>> get_position(const Arguments&, std::string_view);

}  // namespace chuhe::cli
