#include "engine/train/cli/options.h"

#include "engine/train/gpu/torch_fit.h"

namespace chuhe::train {

std::vector<cli::Option> with_training_options(std::vector<cli::Option> options) {
  options.insert(
      options.end(),
      {{"width", "N", "accumulator width, a multiple of 64 (default: 256, or that of the network to start from)"},
       {"no-attacks", "", "make a Xiangqi network without attack inputs"},
       {"epochs", "N", "passes over the data (default: up to 2 as the data allows, or 8 from random weights)"},
       {"batch", "N", "positions in a batch (default: 1024, and more with much data)"},
       {"rate", "X", "the peak learning rate (default: up to 0.001 as the data allows, or 0.002 from random weights)"},
       {"decay", "X", "weight decay (default: 0.05)"},
       {"result-share", "X", "the smoothed result's weight in the target (default: up to 0.6 as the data allows)"},
       cli::kGameOption,
       kSeedOption,
       kThreadsOption});
  return options;
}

TrainingOptions get_training_options(Arguments& arguments, int least_epochs) {
  TrainingOptions options;
  options.width = arguments.integer("width", engine::kWidthMultiple, engine::Network::kMaxWidth);
  if (options.width.value_or(0) % engine::kWidthMultiple != 0)
    arguments.refuse(tr("--width: {} is not a multiple of {}", *options.width, engine::kWidthMultiple));
  options.attack_inputs = !arguments.has("no-attacks");
  options.epochs = arguments.integer("epochs", least_epochs, 100'000);
  options.batch_size = arguments.integer("batch", 1, 1 << 20);
  options.learning_rate = arguments.decimal("rate", 0, 1);
  options.weight_decay = arguments.decimal("decay", 0, 1).value_or(options.weight_decay);
  options.result_share = arguments.decimal("result-share", 0, 1);
  return options;
}

std::chrono::duration<double> get_time_limit(Arguments& arguments) {
  const std::optional<double> minutes = arguments.decimal("minutes", 0.01, 1'000'000);
  return minutes ? std::chrono::duration<double>(60 * *minutes) : kNoTimeLimit;
}

Result<> announce_torch_device(const Arguments& arguments) {
  if (!arguments.has("gpu")) return {};
  return find_torch_device().map(
      [](const TorchDevice& device) { cli::print_message(tr("PyTorch trains on {}", printable(device.name))); });
}

}  // namespace chuhe::train
