#include "common/book/choice.h"

#include "common/book/mirror_moves.h"
#include "common/rules/games.h"

namespace chuhe::book {
namespace {

/// Mirror moves of equal weight are one choice, which is played on the customary side.
template <Game G>
std::vector<BookMove<G>> with_mirror_moves_joined(const Position<G>& pos, const std::vector<BookMove<G>>& moves) {
  std::vector<BookMove<G>> joined;
  for (const auto& [move, weight] : moves) {
    if (std::ranges::count(moves, BookMove<G>{mirror_move_of(pos, move), weight}) == 0)
      joined.push_back({move, weight});
    else if (!has_customary_mirror(pos, move))
      joined.push_back({move, 2 * weight});
  }
  return ranked(pos, std::move(joined));
}

}  // namespace

template <Game G>
std::vector<BookMove<G>> playable_moves(const Book<G>& book, const History<G>& game) {
  std::vector<BookMove<G>> moves = book.probe(game.current());
  std::erase_if(moves, [](const BookMove<G>& known) { return known.weight == 0; });
  const int oldest = std::max(0, game.plies() - game.current().reversible_plies());
  for (int ply = oldest; ply <= game.plies() && !moves.empty(); ++ply) {
    if (game.previous_occurrence(ply) >= 0) return {};
    std::erase_if(moves,
                  [&](const BookMove<G>& known) { return game.current().key_after(known.move) == game.at(ply).key(); });
  }
  return with_mirror_moves_joined(game.current(), moves);
}

template <Game G>
typename G::Move pick_by_weight(const std::vector<BookMove<G>>& moves, Random& random) {
  int total = 0;
  for (const BookMove<G>& known : moves) total += known.weight;
  if (total == 0) return {};
  auto chosen = moves.begin();
  for (int rest = int(random.below(total)); rest >= chosen->weight; ++chosen) rest -= chosen->weight;
  return chosen->move;
}

template std::vector<BookMove<Xiangqi>> playable_moves(const Book<Xiangqi>&, const History<Xiangqi>&);
template std::vector<BookMove<Chess>> playable_moves(const Book<Chess>&, const History<Chess>&);
template Xiangqi::Move pick_by_weight(const std::vector<BookMove<Xiangqi>>&, Random&);
template Chess::Move pick_by_weight(const std::vector<BookMove<Chess>>&, Random&);

}  // namespace chuhe::book
