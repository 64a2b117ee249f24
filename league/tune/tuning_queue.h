#pragma once

#include <map>

#include "common/cli/progress.h"
#include "league/event/match_driver.h"
#include "league/tune/store.h"

namespace chuhe::league {

/// The pairs of games that a tuning run still lacks. After each pair it takes one SPSA step, and stores the values.
class TuningQueue final : public GameQueue {
 public:
  /// `settings` is a match of the engine against itself, with two games for each pair of the plan.
  TuningQueue(const Settings& settings, const SpsaPlan& plan, TuningStore& store)
      : schedule_(settings), plan_(plan), store_(store) {}

  std::optional<GameTask> next() override;
  Result<> add_result(const PlayedGame& game) override;

 private:
  /// A pair of which at least one game has started, and not both have ended.
  struct OpenPair {
    Perturbation perturbation;
    int games_ended = 0;
    int lead = 0;       ///< the first engine's wins less its losses
    std::string fault;  ///< why a game was forfeited, if one was
  };

  Result<> finish_pair(const OpenPair& pair);

  const Schedule schedule_;
  const SpsaPlan& plan_;
  TuningStore& store_;
  cli::Progress progress_;
  std::map<std::int64_t, OpenPair> open_pairs_;
  std::int64_t next_ = 0;
  int faulty_pairs_in_a_row_ = 0;
};

}  // namespace chuhe::league
