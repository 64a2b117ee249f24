#include "common/cli/ordered_work.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace chuhe::cli {
namespace {

constexpr std::size_t kMostBytesHeld = 16 << 20;
constexpr std::size_t kStepOverhead = 256;

/// One job has the turn: its steps run at once, on its own thread. The others hold theirs until the turn comes.
class OrderedWork {
 public:
  OrderedWork(std::size_t count, const OpenJob& job) : count_(count), job_(job) {}

  void run(unsigned threads) {
    {
      std::vector<std::jthread> workers;
      for (std::size_t i = 1; i < std::min<std::size_t>(threads, count_); ++i) workers.emplace_back([this] { work(); });
      work();
    }
    rethrow();
  }

 private:
  void work() {
    try {
      // A job whose index is taken must be done, since later ones may wait for it.
      for (std::size_t index = 0; !is_over_ && (index = next_++) < count_;) do_job(index);
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
      is_over_ = true;
      changed_.notify_all();
    }
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

  void do_job(std::size_t index) {
    std::vector<Step> held;
    const bool goes_on = job_(index, [&](Step step) {
      bytes_held_ += step.bytes + kStepOverhead;
      held.push_back(std::move(step));
      if (turn_ != index && bytes_held_ > kMostBytesHeld) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return turn_ == index || bytes_held_ <= kMostBytesHeld || failure_; });
        rethrow();
      }
      if (turn_ == index) run_steps(held);
    });
    if (!goes_on) is_over_ = true;

    std::unique_lock lock(mutex_);
    finished_.emplace(index, std::move(held));
    if (turn_ != index) return;
    while (auto finished = finished_.extract(turn_)) {
      lock.unlock();
      run_steps(finished.mapped());
      lock.lock();
      ++turn_;
      changed_.notify_all();
    }
  }

  void run_steps(std::vector<Step>& steps) {
    for (const Step& step : steps) {
      step.run();
      bytes_held_ -= step.bytes + kStepOverhead;
    }
    steps.clear();
  }

  const std::size_t count_;
  const OpenJob& job_;
  std::atomic<bool> is_over_ = false;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> turn_ = 0;  // changes only under the mutex
  std::atomic<std::size_t> bytes_held_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::size_t, std::vector<Step>> finished_;
  std::exception_ptr failure_;
};

}  // namespace

void run_in_order(std::size_t count, unsigned threads, const Job& job) {
  const OpenJob open_job = [&](std::size_t index, const StepSink& emit) {
    job(index, emit);
    return true;
  };
  OrderedWork(count, open_job).run(threads);
}

void run_until_done(unsigned threads, const OpenJob& job) { OrderedWork(SIZE_MAX, job).run(threads); }

}  // namespace chuhe::cli
