#pragma once

#include <tuple>

#include "common/engine_interface/engine_interface.h"
#include "engine/play/jobs/job.h"

namespace chuhe::web_play {

/// How the board's engine is started and set.
struct EngineConfig {
  std::tuple<client::EngineFactory<Xiangqi>, client::EngineFactory<Chess>> factories;
  /// The options that the user set. `Style`, `Contempt` and `OwnBook` among them are for the opponent only.
  std::vector<protocol::SetOption> options;
  std::string name;
  std::tuple<Xiangqi::Rules, Chess::Rules> rules;
};

/// How a running job reaches the board that asked for it.
struct JobLink {
  /// Polled many times a second. Returning false abandons the job.
  std::function<bool()> is_wanted;
  std::function<void(const Report&)> report;
};

/// Does jobs, one at a time, on the calling thread. It starts an engine when it first needs one, and after a failure.
class JobRunner {
 public:
  explicit JobRunner(EngineConfig config);
  ~JobRunner();

  /// Returns when the job is done, has failed or is no longer wanted.
  void run(const Job& job, const JobLink& link);

 private:
  struct Workers;
  std::unique_ptr<Workers> workers_;
};

}  // namespace chuhe::web_play
