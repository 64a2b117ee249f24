#include "engine/train/nnue/reshape.h"

#include <algorithm>
#include <numeric>

#include "engine/train/nnue/backpropagation.h"
#include "engine/train/nnue/factoriser.h"

namespace chuhe::train {
namespace {

template <Game G>
engine::Network empty_network(const Layout& layout) {
  engine::Network network{std::string(G::kName), layout.features, layout.width, layout.buckets, engine::kScorePerLogit};
  network.wdl = engine::kDefaultWdlModel<G>;
  network.allocate(layout.attack_features);
  return network;
}

/// Each factor is random, so related rows start nearly equal. The attack units have no output yet.
template <Game G>
Model random_model(const Layout& layout, std::uint64_t seed) {
  Model model(layout);
  Random random(seed);
  const auto noise = [&](float largest, int count = kSliceWidth) {
    Block block{};
    for (float& value : std::span(block).first(count)) value = largest * float(2 * random.fraction() - 1);
    return block;
  };
  for (const RowGroup& group : factorise<G>(layout)) {
    if (group.first_block == layout.output_bias(0) || group.kind == WeightKind::Dense) continue;
    std::vector<Block> factors(group.factor_count);
    std::ranges::generate(factors, [&] { return noise(group.kind == WeightKind::Linear ? 0.05F : 0.02F); });
    Block* block = &model.blocks[group.first_block];
    for (const std::vector<int>& row : group.factors) {
      *block = noise(group.kind == WeightKind::Linear ? 0.03F : 0);
      for (const int factor : row) std::ranges::transform(*block, factors[factor], block->begin(), std::plus());
      ++block;
    }
  }
  for (int slice = 0; slice < layout.slices(); ++slice)
    model.blocks[layout.slice(slice) + layout.bias_row()].fill(0.25F);
  if (layout.attack_features == 0) return model;

  // Each side always has one input of this kind, so its rows serve as the attack units' bias.
  constexpr int kAlways = int(engine::AttackKind::Material);
  for (int row = engine::first_attack_feature(kAlways); row < engine::first_attack_feature(kAlways + 1); ++row)
    for (float& weight : model.blocks[layout.attack_row(row)]) weight += 0.2F;
  Block* dense = &model.blocks[layout.dense()];
  std::generate_n(dense, engine::kDenseUnits, [&] { return noise(0.2F); });
  dense[Layout::kLinearWeights] = noise(0.5F, engine::kDenseUnits);
  std::fill_n(dense[Layout::kBiases].begin(), engine::kDenseUnits, 0.4F);
  return model;
}

/// What one unit of the accumulators adds to the linear output.
struct UnitShare {
  std::vector<double> means;  // by bucket
  double variance = 0;        // within the buckets
};

template <Game G>
std::vector<UnitShare> measure_units(const Model& model, std::span<const Sample<G>> samples) {
  constexpr std::size_t kMostSamples = 16 * Backpropagation::kMaxExamples;
  const Layout& layout = model.layout;
  const std::size_t count = std::min(samples.size(), kMostSamples);
  std::vector<UnitShare> shares(layout.width, {std::vector<double>(layout.buckets)});
  std::vector<double> seen(layout.buckets);
  Backpropagation pass(layout);
  for (std::size_t i = 0; i < count; ++i) {
    Example example;
    fill_example(example, samples[i * samples.size() / count], layout, 0, false);
    pass.run(model, {&example, 1}, nullptr);
    ++seen[example.bucket];
    for (int unit = 0; unit < layout.width; ++unit) {
      double share = 0;
      for (int side = 0; side < 2; ++side) {
        const Block& weights = model.blocks[layout.slice(unit / kSliceWidth) + layout.output_row(example.bucket, side)];
        share += weights[unit % kSliceWidth] * std::pow(pass.activation(0, side, unit), 2);
      }
      // Welford's running mean and variance.
      double& mean = shares[unit].means[example.bucket];
      const double gap = share - mean;
      mean += gap / seen[example.bucket];
      shares[unit].variance += gap * (share - mean) / double(count);
    }
  }
  return shares;
}

}  // namespace

template <Game G>
engine::Network random_network(const Layout& layout, std::uint64_t seed) {
  return to_network(random_model<G>(layout, seed), empty_network<G>(layout));
}

template <Game G>
engine::Network reshape(const engine::Network& network, const Layout& layout, std::span<const Sample<G>> samples,
                        std::uint64_t seed) {
  if (Layout::of(network) == layout) return network;
  engine::Network shaped = random_network<G>(layout, seed);
  shaped.output_scale = network.output_scale;
  shaped.wdl = network.wdl;
  shaped.output_biases = network.output_biases;
  std::ranges::fill(shaped.output_weights, 0);
  if (network.has_attack_inputs() && shaped.has_attack_inputs()) {
    shaped.attack_weights = network.attack_weights;
    shaped.dense = network.dense;
  }

  std::vector<int> units(network.width);
  std::iota(units.begin(), units.end(), 0);
  if (layout.width < network.width) {
    const std::vector<UnitShare> shares = measure_units(to_model(network), samples);
    std::ranges::stable_sort(units, std::greater(), [&](int unit) { return shares[unit].variance; });
    for (const int dropped : std::span(units).subspan(layout.width))
      for (int bucket = 0; bucket < layout.buckets; ++bucket)
        shaped.output_biases[bucket] += int(shares[dropped].means[bucket] * engine::Network::kOutputQuantisation);
    units.resize(layout.width);
  }
  const auto copy = [&](const auto& from, auto& to) {
    for (std::size_t row = 0; row < from.size() / network.width; ++row)
      for (std::size_t i = 0; i < units.size(); ++i) to[row * layout.width + i] = from[row * network.width + units[i]];
  };
  copy(network.feature_weights, shaped.feature_weights);
  copy(network.feature_biases, shaped.feature_biases);
  copy(network.output_weights, shaped.output_weights);
  return shaped;
}

template engine::Network random_network<Xiangqi>(const Layout&, std::uint64_t);
template engine::Network random_network<Chess>(const Layout&, std::uint64_t);
template engine::Network reshape(const engine::Network&, const Layout&, std::span<const Sample<Xiangqi>>,
                                 std::uint64_t);
template engine::Network reshape(const engine::Network&, const Layout&, std::span<const Sample<Chess>>, std::uint64_t);

}  // namespace chuhe::train
