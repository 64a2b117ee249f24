#pragma once

#include <string>

#include "engine/eval/evaluator.h"

namespace chuhe::engine {

/// One line for each piece, with its worth to the evaluation from Red's or White's side.
template <Game G>
std::string describe_pieces(const Position<G>& pos, const EvaluationSettings& settings);

/// One line for each term of the hand-crafted evaluation, from Red's or White's side.
template <Game G>
std::string describe_terms(const Position<G>& pos);

}  // namespace chuhe::engine
