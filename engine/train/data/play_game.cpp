#include "engine/train/data/play_game.h"

namespace chuhe::train {

template <Game G>
ScoredGame<G> play_game(const GameStart<G>& start, ByColor<Player<G>> sides, Effort effort) {
  using engine::Milliseconds;
  ScoredGame<G> game{start.position};
  Adjudicator adjudicator(start.play_to_mate);
  engine::Request<G> request{.game = History<G>(start.position),
                             .settings = {.mate_solver = false, .move_overhead = Milliseconds(0)}};
  if (!effort.on_clock) request.limits.soft_nodes = effort.nodes;
  // The base time includes the reserve that the engine never spends. Nobody forfeits: a debt is paid from increments.
  const Milliseconds increment(1 + effort.nodes / 2000);
  const std::chrono::microseconds base = 50 * increment + Milliseconds(50);
  ByColor<std::chrono::microseconds> left{base, base};

  sides[Color::White].searcher->clear();
  if (sides[Color::Black].searcher != sides[Color::White].searcher) sides[Color::Black].searcher->clear();
  while (game.outcome == Outcome::Ongoing) {
    const Color mover = request.game.current().side_to_move();
    request.settings.evaluation = *sides[mover].evaluation;
    request.settings.policy_sampler = sides[mover].policy_sampler;
    if (effort.on_clock)
      request.limits = {
          .clock = {{std::max(std::chrono::floor<Milliseconds>(left[mover]), Milliseconds(0)), increment}}};
    const auto [best, progress] = sides[mover].searcher->search(request);
    left[mover] += increment - progress.elapsed;
    add_move(game, request.game, adjudicator, {best.moves.front(), std::int16_t(best.score)});
  }
  return game;
}

template ScoredGame<Xiangqi> play_game(const GameStart<Xiangqi>&, ByColor<Player<Xiangqi>>, Effort);
template ScoredGame<Chess> play_game(const GameStart<Chess>&, ByColor<Player<Chess>>, Effort);

}  // namespace chuhe::train
