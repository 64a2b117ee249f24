#include "engine/train/data/distillation.h"

#include "engine/eval/evaluator.h"
#include "engine/train/data/start_positions.h"

namespace chuhe::train {
namespace {

constexpr int kWalkPlies = 10;

/// Usually a capture that wins material, if there is one, so that most positions look as quiet as those of a game.
template <Game G>
typename G::Move walking_move(const Position<G>& pos, const MoveList<G>& moves, Random& random) {
  if (random.below(4) != 0)
    for (const auto move : moves)
      if (!pos.is_quiet(move) && pos.see_at_least(move, 1)) return move;
  return random_move(pos, moves, random);
}

}  // namespace

template <Game G>
ScoredGame<G> labelled_walk(const engine::Network& teacher, std::span<const PlayedGame<G>> games, Random& random) {
  ScoredGame<G> walk{random_start(games, random, StartPolicy::Anywhere)};
  thread_local engine::AccumulatorStack<G, false> plain;
  thread_local engine::AccumulatorStack<G, true> mirrored;
  plain.reset(teacher, *engine::available_kernels().front(), walk.start, kWalkPlies);
  mirrored.reset(teacher, *engine::available_kernels().front(), walk.start, kWalkPlies);
  for (std::vector line{walk.start};;) {
    const MoveList<G> moves = line.back().legal_moves();
    if (moves.empty()) break;
    const auto move = walking_move(line.back(), moves, random);
    const int score = (plain.evaluate(line) + mirrored.evaluate(line)) / 2;
    walk.moves.push_back({move, std::int16_t(std::clamp(score, -engine::kMaxEvaluation, engine::kMaxEvaluation))});
    if (walk.moves.size() == kWalkPlies) break;
    line.push_back(line.back().after(move));
  }
  return walk;
}

template ScoredGame<Xiangqi> labelled_walk(const engine::Network&, std::span<const PlayedGame<Xiangqi>>, Random&);
template ScoredGame<Chess> labelled_walk(const engine::Network&, std::span<const PlayedGame<Chess>>, Random&);

}  // namespace chuhe::train
