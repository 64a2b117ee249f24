#include "league/event/schedule.h"

namespace chuhe::league {

Schedule::Schedule(const Settings& settings)
    : games_(settings.games),
      openings_(std::ssize(settings.openings)),
      games_per_opening_(settings.repeats_openings ? 2 : 1),
      swaps_colors_(settings.swaps_colors),
      reverses_colors_(settings.reverses_colors),
      shard_(settings.shard) {
  const int count = int(settings.players.size());
  if (settings.format != Format::RoundRobin) {
    for (int opponent = 1; opponent < count; ++opponent) first_half_.push_back({0, 0, opponent});
    return;
  }
  const int boards = (count + 1) / 2;
  rounds_ = 2 * boards - 1;  // also the number of the engine that does not rotate, or of the bye
  for (int round = 0; round < rounds_; ++round) {
    const int pivot = round * boards % rounds_;
    if (rounds_ < count)
      first_half_.push_back(round % 2 == 0 ? Meeting{round, pivot, rounds_} : Meeting{round, rounds_, pivot});
    for (int board = 1; board < boards; ++board)
      first_half_.push_back({round, (pivot + board) % rounds_, (pivot - board + rounds_) % rounds_});
  }
}

Pairing Schedule::operator[](std::int64_t number) const {
  const std::int64_t half = number / std::ssize(first_half_);
  const std::int64_t index = number % std::ssize(first_half_);
  const Meeting& meeting = first_half_[index];
  const bool is_turned = (swaps_colors_ && half % 2 == 1) != reverses_colors_;
  return {.number = number,
          .pair = half / 2 * std::ssize(first_half_) + index,
          .cycle = half / 2,
          .round = half * rounds_ + meeting.round,
          .players = is_turned ? ByColor<int>{meeting.black, meeting.red} : ByColor<int>{meeting.red, meeting.black},
          .opening = int(half / games_per_opening_ % openings_),
          .openings_used = half / games_per_opening_ + 1};
}

std::int64_t Schedule::shard_size() const {
  const auto among_first = [&](std::int64_t pairs) { return (pairs + shard_.count - shard_.number) / shard_.count; };
  return among_first(cycles() * std::ssize(first_half_)) + among_first(games_ / 2 * std::ssize(first_half_));
}

}  // namespace chuhe::league
