#include "engine/train/data/start_positions.h"

#include "common/rules/judge.h"

namespace chuhe::train {
namespace {

template <Game G>
Position<G> from_master_game(const PlayedGame<G>& game, Random& random, StartPolicy policy) {
  const double share = random.fraction();
  const auto plies = std::size_t((policy == StartPolicy::Early ? share * share : share) * double(game.moves.size()));
  Position<G> pos = game.start;
  for (const auto move : std::span(game.moves).first(plies)) pos = pos.after(move);
  return pos;
}

template <Game G>
Position<G> after_random_moves(Position<G> pos, int count, Random& random) {
  for (; count > 0; --count) {
    const MoveList<G> moves = pos.legal_moves();
    if (moves.empty()) break;
    pos = pos.after(random_move(pos, moves, random));
  }
  return pos;
}

template <Game G>
Result<Position<G>> without_random_pieces(const Position<G>& pos, double chance, Random& random) {
  Setup<G> setup = pos.setup();
  setup.rights = {};
  setup.halfmove_clock = 0;
  for (auto& piece : setup.board.items)
    if (piece && piece.type() != G::PieceType::King && random.fraction() < chance) piece = {};
  return Position<G>::from_setup(setup);
}

}  // namespace

template <Game G>
Position<G> random_start(std::span<const PlayedGame<G>> masters, Random& random, StartPolicy policy) {
  // If the master games give only finished positions, fall back to random moves.
  for (int attempt = 0;; ++attempt) {
    const Position<G> base = masters.empty() || attempt > 100
                                 ? after_random_moves(Position<G>::start(), 6, random)
                                 : from_master_game(masters[random.below(masters.size())], random, policy);
    const double kind = random.fraction();
    const double removal = kind < 0.7 ? 0 : kind < 0.9 ? 0.1 : 0.5;
    const Result<Position<G>> pos = removal > 0 ? without_random_pieces(base, removal, random) : base;
    if (!pos) continue;
    const Position<G> start = after_random_moves(*pos, policy == StartPolicy::Early ? random.between(1, 6) : 1, random);
    if (!judge(History<G>(start)).over()) return start;
  }
}

template Position<Xiangqi> random_start(std::span<const PlayedGame<Xiangqi>>, Random&, StartPolicy);
template Position<Chess> random_start(std::span<const PlayedGame<Chess>>, Random&, StartPolicy);

}  // namespace chuhe::train
