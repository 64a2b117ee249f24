#include "league/event/event_queue.h"

namespace chuhe::league {

Result<> ScheduledGameQueue::load() {
  played_.resize(schedule_.size());
  return store_.for_each_game([&](const PlayedGame& game) {
    played_[game.pairing.number] = true;
    sprt_.note_started(game.pairing);
    standings_.add(game);
    return Result<>();
  });
}

std::optional<GameTask> ScheduledGameQueue::next() {
  while (next_ < schedule_.size()) {
    const Pairing pairing = schedule_[next_];
    if (sprt_.stops_match_before(pairing)) break;
    ++next_;
    if (played_[pairing.number] || !schedule_.in_shard(pairing)) continue;
    sprt_.note_started(pairing);
    on_start_(pairing);
    return GameTask{pairing};
  }
  return std::nullopt;
}

Result<> ScheduledGameQueue::add_result(const PlayedGame& game) {
  if (Result<> stored = store_.add(game); !stored) return stored;
  standings_.add(game);
  return on_game_(game, standings_).and_then([&] { return sprt_.check_forfeits(game); });
}

}  // namespace chuhe::league
