#include "engine/train/nnue/trainer.h"

#include <algorithm>
#include <barrier>
#include <chrono>
#include <numeric>
#include <thread>

#include "engine/eval/evaluator.h"
#include "engine/train/data/sampling.h"
#include "engine/train/nnue/optimiser.h"

namespace chuhe::train {
namespace {

using engine::kFeatures;
using engine::Perspective;

/// With a king on the middle file either mirroring is valid, so `mirror` chooses one.
template <Game G>
Example to_example(const Sample<G>& sample, const Model& model, float result_share, bool mirror) {
  Example example;
  example.count = sample.count;
  example.bucket = engine::output_bucket(sample.count, model.buckets);
  example.target =
      std::lerp(sigmoid(float(sample.score) / engine::kScorePerLogit), float(sample.half_points) / 2, result_share);
  Perspective perspectives[2];
  for (int i = 0; i < 2; ++i) {
    const Color side = i == 0 ? sample.side_to_move : ~sample.side_to_move;
    const auto king = sample.kings[side];
    perspectives[i] = king == king.mirrored() ? Perspective{side, mirror} : Perspective::of(side, king);
  }
  for (int index = 0; index < sample.count; ++index)
    for (int i = 0; i < 2; ++i) example.features[i][index] = kFeatures<G>(perspectives[i], sample.piece(index));
  return example;
}

/// The group of each row, as the optimiser takes them.
template <Game G>
std::vector<int> sharing_groups(const Model& model) {
  std::vector<int> groups(model.rows());
  for (const Color color : kColors)
    for (int type = 1; type <= int(G::PieceType::King); ++type)
      for (const auto square : G::Square::all())
        if (const typename G::Piece piece(color, typename G::PieceType(type)); engine::can_occur(piece, square))
          groups[kFeatures<G>(Perspective(), {piece, square})] = piece.index();
  groups[model.bias_row()] = G::Piece::kCount;
  groups[model.output_bias_row()] = G::Piece::kCount + 1;
  for (int bucket = 0; bucket < model.buckets; ++bucket)
    for (int perspective = 0; perspective < 2; ++perspective)
      groups[model.output_row(bucket, perspective)] = G::Piece::kCount + 2 + perspective;
  return groups;
}

/// The rows of a group start nearly equal.
template <Game G>
Model random_model(const TrainingPlan& plan) {
  Model model(kFeatures<G>.count, plan.width, plan.buckets);
  const std::vector<int> groups = sharing_groups<G>(model);
  Random own(plan.seed);
  for (int row = 0; row < model.output_bias_row(); ++row) {
    Random shared(mix_bits(plan.seed) + groups[row]);
    for (int i = 0; i < model.width; ++i) {
      const double noise = row < model.features ? 0.1 * (own.fraction() - 0.5) : 0;
      model.row(row)[i] = row == model.bias_row() ? 0.2F : float(0.1 * (shared.fraction() - 0.5) + noise);
    }
  }
  return model;
}

/// Mini-batch training. Each thread computes the gradient of its share of a batch.
template <Game G>
class Trainer {
 public:
  Trainer(Samples<G> samples, const TrainingPlan& plan)
      : samples_(std::move(samples)),
        plan_(plan),
        model_(plan.start ? to_model(*plan.start) : random_model<G>(plan)),
        optimiser_(model_, sharing_groups<G>(model_)),
        gradients_(plan.threads, Model(model_.features, model_.width, model_.buckets)),
        random_(plan.seed),
        batch_size_(std::min<std::size_t>(plan.batch_size, samples_.training.size())),
        batches_(samples_.training.size() / batch_size_) {}

  engine::Network network() const { return to_network(model_, G::kName); }

  double held_out_loss() const {
    const Model rounded = to_model(network());
    double sum = 0;
    for (const Sample<G>& sample : samples_.held_out)
      sum += squared_error(rounded, to_example(sample, rounded, float(plan_.result_share), false), nullptr);
    return sum / double(samples_.held_out.size());
  }

  EpochReport run_epoch(int epoch) {
    const auto start = std::chrono::steady_clock::now();
    shuffle(samples_.training, random_);
    std::vector<double> losses(plan_.threads);
    std::barrier batch_done(plan_.threads, [this]() noexcept { apply_gradients(); });
    std::vector<std::jthread> threads(plan_.threads);
    for (int thread = 0; thread < plan_.threads; ++thread)
      threads[thread] = std::jthread([&, thread] {
        for (std::size_t batch = 0; batch < batches_; ++batch) {
          losses[thread] += accumulate_gradient(batch, thread);
          batch_done.arrive_and_wait();
        }
      });
    threads.clear();

    const auto positions = double(batches_ * batch_size_);
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    return {epoch, std::accumulate(losses.begin(), losses.end(), 0.0) / positions, held_out_loss(),
            positions / took.count()};
  }

 private:
  double accumulate_gradient(std::size_t batch, int thread) {
    Model& gradient = gradients_[thread];
    std::fill(gradient.values.begin(), gradient.values.end(), 0);
    const auto boundary = [&](int share) { return batch * batch_size_ + batch_size_ * share / plan_.threads; };
    double loss = 0;
    for (std::size_t i = boundary(thread); i < boundary(thread + 1); ++i)
      loss += squared_error(model_, to_example(samples_.training[i], model_, float(plan_.result_share), i % 2 == 1),
                            &gradient);
    return loss;
  }

  void apply_gradients() {
    Model& total = gradients_.front();
    for (const Model& share : std::span(gradients_).subspan(1))
      std::transform(total.values.begin(), total.values.end(), share.values.begin(), total.values.begin(),
                     std::plus<>());
    const float rate = learning_rate(plan_.learning_rate, steps_++, batches_ * plan_.epochs);
    optimiser_.step(model_, total, 1 / float(batch_size_), rate, float(plan_.weight_decay));
  }

  Samples<G> samples_;
  const TrainingPlan& plan_;
  Model model_;
  Optimiser optimiser_;
  std::vector<Model> gradients_;  // one for each thread
  Random random_;
  std::size_t batch_size_;
  std::size_t batches_;
  std::size_t steps_ = 0;
};

}  // namespace

template <Game G>
Result<> train(Samples<G> samples, const TrainingPlan& plan,
               const std::function<Result<>(const EpochReport&, const engine::Network&)>& on_epoch) {
  if (plan.width % engine::kWidthMultiple != 0)
    return fail("the width {} is not a multiple of {}", plan.width, engine::kWidthMultiple);
  if (samples.training.empty() || samples.held_out.empty())
    return fail("{} games are too few to train on some and hold others out; a few hundred are the least",
                samples.games);
  Trainer<G> trainer(std::move(samples), plan);
  Result<> state = on_epoch({.held_out_loss = trainer.held_out_loss()}, trainer.network());
  for (int epoch = 1; epoch <= plan.epochs && state; ++epoch) {
    const EpochReport report = trainer.run_epoch(epoch);
    state = on_epoch(report, trainer.network());
  }
  return state;
}

template Result<> train(Samples<Xiangqi>, const TrainingPlan&,
                        const std::function<Result<>(const EpochReport&, const engine::Network&)>&);
template Result<> train(Samples<Chess>, const TrainingPlan&,
                        const std::function<Result<>(const EpochReport&, const engine::Network&)>&);

}  // namespace chuhe::train
