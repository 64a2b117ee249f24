#pragma once

#include "league/event/settings.h"

namespace chuhe::league {

/// A game to be played. Everything counts from 0.
struct Pairing {
  std::int64_t number = 0;
  std::int64_t pair = 0;  ///< shared with the game that has the colours reversed
  std::int64_t cycle = 0;
  std::int64_t round = 0;
  ByColor<int> players{};
  int opening = 0;
  std::int64_t openings_used = 1;  ///< by these two engines, with this game; one that comes round again counts again
};

/// In a cycle, each two engines that meet play one opening, first all with one colour and then all with the other.
/// A round robin follows Berger's tables.
class Schedule {
 public:
  explicit Schedule(const Settings& settings);

  std::int64_t size() const { return games_ * std::ssize(first_half_); }
  std::int64_t cycles() const { return (games_ + 1) / 2; }
  /// How many openings it takes to repeat none.
  std::int64_t openings_needed() const { return (games_ + games_per_opening_ - 1) / games_per_opening_; }
  Pairing operator[](std::int64_t number) const;

  /// A shard has whole pairs.
  bool in_shard(const Pairing& pairing) const { return pairing.pair % shard_.count == shard_.number - 1; }
  std::int64_t shard_size() const;

 private:
  /// Two engines that meet in the first half of a cycle.
  struct Meeting {
    int round;
    int red;
    int black;
  };

  std::vector<Meeting> first_half_;
  int rounds_ = 1;  // of a half
  std::int64_t games_;
  std::int64_t openings_;
  int games_per_opening_;
  bool swaps_colors_;
  bool reverses_colors_;
  Shard shard_;
};

}  // namespace chuhe::league
