#pragma once

#include <string>

#include "engine/eval/evaluator.h"

namespace chuhe::engine {

/// Lines that say what each piece is worth to the evaluation, from the first mover's side.
template <Game G>
std::string describe_pieces(const Position<G>& pos, const EvaluationSettings& settings);

/// Likewise for each kind of term of the hand-written evaluation.
template <Game G>
std::string describe_terms(const Position<G>& pos);

}  // namespace chuhe::engine
