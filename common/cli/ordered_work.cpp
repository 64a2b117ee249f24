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
  OrderedWork(std::size_t count, const Job& job) : count_(count), job_(job) {}

  void work() {
    try {
      for (std::size_t index = next_++; index < count_; index = next_++) do_job(index);
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
      next_ = count_;
      changed_.notify_all();
    }
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void do_job(std::size_t index) {
    std::vector<Step> held;
    job_(index, [&](Step step) {
      bytes_held_ += step.bytes + kStepOverhead;
      held.push_back(std::move(step));
      if (turn_ != index && bytes_held_ > kMostBytesHeld) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return turn_ == index || bytes_held_ <= kMostBytesHeld || failure_; });
        rethrow();
      }
      if (turn_ == index) run_steps(held);
    });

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
  const Job& job_;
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
  OrderedWork work(count, job);
  {
    std::vector<std::jthread> workers;
    for (std::size_t i = 1; i < std::min<std::size_t>(threads, count); ++i) workers.emplace_back([&] { work.work(); });
    work.work();
  }
  work.rethrow();
}

}  // namespace chuhe::cli
