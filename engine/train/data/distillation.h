#pragma once

#include <span>

#include "engine/eval/nnue/network.h"
#include "engine/train/data/played_game.h"
#include "engine/train/data/shard.h"

// Distillation: a network's own scores are nearly free labels, from which one of another shape can learn what it knows.
namespace chuhe::train {

/// A few random moves from a position of the games, each with the teacher's static score, and no result. A score is the
/// mean of both mirror images', which takes out some of the teacher's noise.
template <Game G>
ScoredGame<G> labelled_walk(const engine::Network& teacher, std::span<const PlayedGame<G>> games, Random& random);

}  // namespace chuhe::train
