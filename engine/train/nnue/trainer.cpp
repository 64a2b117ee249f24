#include "engine/train/nnue/trainer.h"

#include "engine/eval/nnue/attack_features.h"
#include "engine/train/gpu/torch_fit.h"
#include "engine/train/nnue/reshape.h"

namespace chuhe::train {
namespace {

template <Game G>
engine::Network first_network(const TrainingPlan& plan, std::span<const Sample<G>> samples) {
  Layout layout = plan.start ? Layout::of(*plan.start) : Layout{engine::kFeatures<G>.count, 256, plan.buckets};
  layout.width = plan.options.width.value_or(layout.width);
  layout.attack_features = plan.options.attack_inputs ? engine::kAttackFeatureCount<G> : 0;
  return plan.start ? reshape(*plan.start, layout, samples, plan.seed) : random_network<G>(layout, plan.seed);
}

/// The last samples stay, since shards are read in the order of their names, and later generations come last.
template <Game G>
Result<> keep_what_torch_can_hold(std::vector<Sample<G>>& samples) {
  return find_torch_device().and_then([&](const TorchDevice& device) -> Result<> {
    if (device.most_positions == 0)
      return fail("there is no room for PyTorch's examples; TMPDIR chooses another place");
    samples.erase(samples.begin(), samples.end() - std::min(samples.size(), device.most_positions));
    return {};
  });
}

}  // namespace

template <Game G>
Result<> train(Samples<G> samples, const TrainingPlan& plan,
               const std::function<Result<>(const EpochReport&, const engine::Network&)>& on_epoch) {
  if (samples.training.empty() || samples.held_out.empty())
    return fail("{} games are too few to train on some and hold others out; a few hundred are the least",
                samples.games);
  if (plan.on_gpu)
    if (Result<> kept = keep_what_torch_can_hold(samples.training); !kept) return kept;
  const engine::Network first = first_network<G>(plan, samples.training);
  const Hyperparameters chosen = choose_hyperparameters(plan, Layout::of(first), samples.training.size());
  const auto report = [&](EpochReport epoch, const engine::Network& network) {
    epoch.positions = samples.training.size();
    epoch.held_out_loss = mean_squared_error<G>(to_model(network), samples.held_out, chosen.result_share, plan.threads);
    return on_epoch(epoch, network);
  };
  if (Result<> heard = report({.is_last = chosen.epochs == 0}, first); !heard || chosen.epochs == 0) return heard;
  const auto on_model = [&](EpochReport epoch, const Model& model) { return report(epoch, to_network(model, first)); };
  return (plan.on_gpu ? fit_with_torch<G> : fit<G>)(to_model(first), samples.training, plan, chosen, on_model);
}

template Result<> train(Samples<Xiangqi>, const TrainingPlan&,
                        const std::function<Result<>(const EpochReport&, const engine::Network&)>&);
template Result<> train(Samples<Chess>, const TrainingPlan&,
                        const std::function<Result<>(const EpochReport&, const engine::Network&)>&);

}  // namespace chuhe::train
