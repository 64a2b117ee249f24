#pragma once

#include <span>
#include <string>

#include "engine/eval/hce/terms.h"
#include "engine/train/data/played_game.h"

namespace chuhe::train {

/// The result of Texel tuning.
struct TunedWeights {
  std::vector<engine::hce::Weight> weights;
  std::size_t positions = 0;
  double held_out_loss_before = 0;  ///< mean squared error of the expected result
  double held_out_loss = 0;
};

/// Texel tuning: fits the HCE's weights to the results of games, starting from material alone. It holds a tenth out.
template <Game G>
Result<TunedWeights> tune_hce_weights(std::span<const PlayedGame<G>> games, int epochs);

/// The weights as the C++ header that engine/eval/hce has for the game.
template <Game G>
std::string to_header(std::span<const engine::hce::Weight> weights);

}  // namespace chuhe::train
