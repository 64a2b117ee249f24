#pragma once

#include "engine/train/nnue/fit.h"

namespace chuhe::train {

/// As `fit`, by the script train.py: on a GPU, or else on the processor. The script gets examples, weights and factors
/// in files, and knows nothing of the game. CHUHE_PYTHON names its interpreter, if that is not `python3`.
template <Game G>
Result<> fit_with_torch(Model model, std::vector<Sample<G>>& samples, const TrainingPlan& plan,
                        const Hyperparameters& chosen, const EpochListener& on_epoch);

/// What PyTorch trains on.
struct TorchDevice {
  std::string name;
  std::size_t most_positions;  ///< that fit its memory, and the folder of temporary files
};

/// Fails unless the script can start.
Result<TorchDevice> find_torch_device();

}  // namespace chuhe::train
