#pragma once

#include "league/event/match_driver.h"
#include "league/event/sprt_stop.h"
#include "league/results/store.h"

namespace chuhe::league {

/// The games that an event's database still lacks, until the schedule ends or the SPRT decides. It stores the results.
class ScheduledGameQueue final : public GameQueue {
 public:
  /// Called after each game is stored. An error stops the event.
  using Listener = std::function<Result<>(const PlayedGame&, const Standings&)>;
  using StartListener = std::function<void(const Pairing&)>;

  ScheduledGameQueue(Store& store, StartListener on_start, Listener on_game)
      : store_(store),
        on_start_(std::move(on_start)),
        on_game_(std::move(on_game)),
        schedule_(store.settings()),
        standings_(store.settings()) {}

  /// Reads which games are stored already. Call it first.
  Result<> load();

  std::optional<GameTask> next() override;
  Result<> add_result(const PlayedGame& game) override;
  /// Keeps the file whole for whoever copies it, and notices if it has been deleted.
  Result<> checkpoint() override { return store_.checkpoint(); }

 private:
  Store& store_;
  StartListener on_start_;
  Listener on_game_;
  const Schedule schedule_;
  Standings standings_;
  SprtStopRule sprt_{standings_};
  std::vector<bool> played_;
  std::int64_t next_ = 0;
};

}  // namespace chuhe::league
