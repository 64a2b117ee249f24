#pragma once

#include <span>
#include <string>

#include "engine/eval/hce/terms.h"
#include "engine/train/data/master_games.h"

namespace chuhe::train {

struct TunedWeights {
  std::vector<engine::hand::Weight> weights;
  std::size_t positions = 0;
  double held_out_loss_before = 0;  ///< mean squared error of the expected result
  double held_out_loss = 0;
};

/// Fits the hand-written evaluation to the results of games, starting from material alone. One game in ten is held out.
template <Game G>
Result<TunedWeights> tune_hce_weights(std::span<const MasterGame<G>> games, int epochs);

/// The text of the game's weights in engine/eval/hand.
template <Game G>
std::string to_header(std::span<const engine::hand::Weight> weights);

}  // namespace chuhe::train
