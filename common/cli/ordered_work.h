#pragma once

#include <functional>

// Runs jobs on several threads, with their output in the order that one thread would give.
namespace chuhe::cli {

/// An effect of a job, such as writing its output.
struct Step {
  std::function<void()> run;
  std::size_t bytes = 0;  ///< roughly the memory that it holds until then
};

/// Takes the steps that a job emits.
using StepSink = std::function<void(Step)>;
/// Does the job with this index. It may run on any thread.
using Job = std::function<void(std::size_t index, const StepSink& emit)>;

/// Does jobs 0 to `count` - 1 on up to `threads` threads. The steps that they emit run one at a time, in order of job
/// and then of emission. A job that is ahead of its turn waits once too many bytes are held, so memory stays bounded.
/// The first exception ends the work, and is thrown again here.
void run_in_order(std::size_t count, unsigned threads, const Job& job);

/// Like `Job`, for work whose length shows only at its end. It returns false if no later job is needed.
using OpenJob = std::function<bool(std::size_t index, const StepSink& emit)>;
/// Like `run_in_order`. Jobs start in order, and every job that has started is finished.
void run_until_done(unsigned threads, const OpenJob& job);

}  // namespace chuhe::cli
