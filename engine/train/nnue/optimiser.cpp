#include "engine/train/nnue/optimiser.h"

#include <algorithm>

#include "engine/train/adam.h"
#include "engine/train/nnue/vectorised.h"

namespace chuhe::train {
namespace {

void add_to(Block& sum, const Block& block) {
  for (int v = 0; v < kFloatsInBlock; ++v) vectors(sum)[v] += vectors(block)[v];
}

/// Replaces a gradient by the change that it makes.
void descend(Optimiser::State& state, Block& block, float scale, const AdamSettings& settings, float decay) {
#pragma omp simd
  for (int i = 0; i < kSliceWidth; ++i) {
    const float direction = adam_step(state.mean[i], state.square[i], block[i] * scale, settings.epsilon);
    block[i] = settings.rate * (direction - decay * state.value[i]);
    state.value[i] += block[i];
  }
}

CHUHE_VECTORISED void step_group(const RowGroup& group, float scale, const AdamSettings settings,
                                 std::span<Model> gradients, Block* weights, Optimiser::State* own,
                                 std::span<Optimiser::State> factors, Block* factor_changes) {
  Block* const changes = &gradients.front().blocks[group.first_block];
  std::fill_n(factor_changes, factors.size(), Block{});
  for (int row = 0; row < std::ssize(group.factors); ++row) {
    for (Model& share : gradients.subspan(1)) {
      add_to(changes[row], share.blocks[group.first_block + row]);
      share.blocks[group.first_block + row] = {};
    }
    for (const int factor : group.factors[row]) add_to(factor_changes[factor], changes[row]);
  }
  for (std::size_t factor = 0; factor < factors.size(); ++factor)
    descend(factors[factor], factor_changes[factor], scale, settings, settings.factor_decay);
  for (int row = 0; row < std::ssize(group.factors); ++row) {
    Block& change = changes[row];
    descend(own[row], change, scale, settings, settings.decay);
    for (const int factor : group.factors[row]) add_to(change, factor_changes[factor]);
#pragma omp simd
    for (int lane = 0; lane < kSliceWidth; ++lane) {
      weights[row][lane] = std::min(std::max(weights[row][lane] + change[lane], -kMaxWeight), kMaxWeight);
      change[lane] = 0;
    }
  }
}

}  // namespace

Optimiser::Optimiser(RowGroup group)
    : group_(std::move(group)),
      own_(group_.factors.size()),
      factors_(group_.factor_count),
      factor_changes_(factors_.size()) {}

void Optimiser::step(Model& model, std::span<Model> gradients, float scale, const AdamSettings& settings) {
  step_group(group_, scale, settings, gradients, &model.blocks[group_.first_block], own_.data(), factors_,
             factor_changes_.data());
}

}  // namespace chuhe::train
