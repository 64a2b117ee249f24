#include "engine/train/nnue/fit.h"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "engine/train/data/sampling.h"
#include "engine/train/nnue/backpropagation.h"
#include "engine/train/nnue/optimiser.h"
#include "engine/train/threads.h"

namespace chuhe::train {
namespace {

/// The sum of the squared errors. Training sees every other sample in a mirror.
template <Game G>
double run_samples(Backpropagation& pass, const Model& model, std::span<const Sample<G>> samples, float result_share,
                   Model* gradient) {
  Example examples[Backpropagation::kMaxExamples];
  double loss = 0;
  for (std::size_t next = 0; next < samples.size();) {
    const auto chunk = std::span(examples).first(std::min(std::size(examples), samples.size() - next));
    for (Example& example : chunk) {
      fill_example(example, samples[next], model.layout, result_share, gradient && next % 2 == 1);
      ++next;
    }
    // With equal numbers of pieces in a row, the processor predicts the loops over them.
    std::ranges::sort(chunk, {}, &Example::count);
    loss += pass.run(model, chunk, gradient);
  }
  return loss;
}

/// Mini-batch training. The threads share out each batch, and then the groups of rows to update.
template <Game G>
class Fit {
 public:
  Fit(Model model, std::vector<Sample<G>>& samples, const TrainingPlan& plan, const Hyperparameters& chosen)
      : samples_(samples),
        plan_(plan),
        chosen_(chosen),
        model_(std::move(model)),
        gradients_(plan.threads, Model(model_.layout)),
        random_(plan.seed) {
    for (RowGroup& group : factorise<G>(model_.layout)) optimisers_.emplace_back(std::move(group));
  }

  const Model& model() const { return model_; }

  EpochReport run_epoch(int epoch) {
    const auto start = Clock::now();
    const std::size_t steps_before = steps_;
    shuffle(samples_, random_);
    std::vector<double> losses(plan_.threads);
    Barrier barrier(plan_.threads);
    on_threads(plan_.threads, [&](int thread) {
      Backpropagation pass(model_.layout);
      for (std::size_t batch = 0; batch < chosen_.batches && progress_ < 1; ++batch) {
        const auto samples = std::span(samples_).subspan(batch * chosen_.batch_size, chosen_.batch_size);
        losses[thread] += run_samples<G>(pass, model_, share_of(samples, thread, plan_.threads), chosen_.result_share,
                                         &gradients_[thread]);
        barrier.arrive_and_wait([this] { begin_step(); });
        for (std::size_t i = next_optimiser_++; i < optimisers_.size(); i = next_optimiser_++) step(optimisers_[i]);
        barrier.arrive_and_wait();
      }
    });
    const auto positions = double((steps_ - steps_before) * chosen_.batch_size);
    return {.epoch = epoch,
            .is_last = progress_ >= 1,
            .training_loss = std::accumulate(losses.begin(), losses.end(), 0.0) / positions,
            .positions_per_second = positions / std::chrono::duration<double>(Clock::now() - start).count()};
  }

 private:
  using Clock = std::chrono::steady_clock;

  void begin_step() {
    schedule_ = rate_schedule(steps_++, progress_);
    progress_ = std::max(double(steps_) / double(chosen_.batches * chosen_.epochs),
                         (Clock::now() - start_) / std::max(plan_.time_limit, std::chrono::duration<double>(1e-9)));
    next_optimiser_ = 0;
  }

  void step(Optimiser& optimiser) {
    AdamSettings settings = chosen_.adam[optimiser.group().kind];
    settings.rate *= schedule_;
    optimiser.step(model_, gradients_, 1 / float(chosen_.batch_size), settings);
  }

  std::vector<Sample<G>>& samples_;
  const TrainingPlan& plan_;
  const Hyperparameters& chosen_;
  Model model_;
  std::vector<Model> gradients_;  // one for each thread
  std::vector<Optimiser> optimisers_;
  std::atomic<std::size_t> next_optimiser_ = 0;
  Random random_;
  Clock::time_point start_ = Clock::now();
  std::size_t steps_ = 0;
  double progress_ = 0;  // from 0 to 1, by steps or by time
  float schedule_ = 0;
};

}  // namespace

template <Game G>
Result<> fit(Model model, std::vector<Sample<G>>& samples, const TrainingPlan& plan, const Hyperparameters& chosen,
             const EpochListener& on_epoch) {
  Fit<G> run(std::move(model), samples, plan, chosen);
  for (int epoch = 1;; ++epoch) {
    const EpochReport report = run.run_epoch(epoch);
    if (Result<> heard = on_epoch(report, run.model()); !heard || report.is_last) return heard;
  }
}

template <Game G>
double mean_squared_error(const Model& model, std::span<const Sample<G>> samples, float result_share, int threads) {
  std::vector<double> losses(threads);
  on_threads(threads, [&](int thread) {
    Backpropagation pass(model.layout);
    losses[thread] = run_samples<G>(pass, model, share_of(samples, thread, threads), result_share, nullptr);
  });
  return std::accumulate(losses.begin(), losses.end(), 0.0) / double(samples.size());
}

template Result<> fit(Model, std::vector<Sample<Xiangqi>>&, const TrainingPlan&, const Hyperparameters&,
                      const EpochListener&);
template Result<> fit(Model, std::vector<Sample<Chess>>&, const TrainingPlan&, const Hyperparameters&,
                      const EpochListener&);
template double mean_squared_error(const Model&, std::span<const Sample<Xiangqi>>, float, int);
template double mean_squared_error(const Model&, std::span<const Sample<Chess>>, float, int);

}  // namespace chuhe::train
