#include "bookmaker/cli/position_options.h"

#include "common/notation/fen.h"
#include "common/record/ecco/ecco.h"
#include "common/record/pgn/move_words.h"

namespace chuhe::bookmaker {

std::vector<cli::Option> with_position_options(std::vector<cli::Option> options) {
  options.insert(options.begin(), {{"fen", "FEN", "the position before the moves (default: the usual start)"},
                                   {"moves", "MOVES", "the moves that lead to the position, in any notation"}});
  return options;
}

template <Game G>
Result<History<G>> get_position(const cli::Arguments& arguments) {
  const std::optional<std::string> fen = arguments.value("fen");
  const Result<Position<G>> first = fen ? parse_position<G>(*fen) : Position<G>::start();
  if (!first) return fail("--fen: {} (the book is for {})", first.error().message, G::kName);
  History<G> game(*first);
  for (const std::string& word : typed_move_words(arguments.value("moves").value_or(""))) {
    const Result<typename G::Move> move = read_move(game.current(), word);
    if (!move) return fail("--moves: ply {}: {}", game.plies() + 1, move.error().message);
    game.push(*move);
  }
  return game;
}

std::string opening_name(std::span<const Xiangqi::Move> line) {
  if (line.empty()) return {};
  const EccoOpening& opening = classify_opening(line);
  return fmt::format("{} {}{}{}", opening.code, opening.name, opening.variation.empty() ? "" : " ", opening.variation);
}

template Result<History<Xiangqi>> get_position(const cli::Arguments&);
template Result<History<Chess>> get_position(const cli::Arguments&);

}  // namespace chuhe::bookmaker
