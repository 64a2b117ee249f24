#pragma once

#include <map>

#include "league/game/game.h"
#include "league/results/ratings.h"

namespace chuhe::league {

/// An SPRT so far. It takes the pairs in the order of the schedule, so that short games get no more weight.
struct SprtCourse {
  std::array<std::int64_t, 5> pairs{};
  std::int64_t pair_count = 0;  ///< it stays at the pair that decided
  double ratio = 0;
  rating::Sprt::Decision decision = rating::Sprt::Decision::None;
  std::vector<double> samples;  ///< the ratio after every `stride` pairs; a few hundred at most
  std::int64_t stride = 1;
};

/// The totals of games, which may come in any order. Its size does not grow with their number.
class Standings {
 public:
  /// The settings must outlive it.
  explicit Standings(const Settings& settings);

  void add(const PlayedGame& game);
  /// Lets the SPRT go on past the pairs that are missing.
  void pass_over_gaps();

  const Settings& settings() const { return *settings_; }
  std::int64_t games() const { return by_color_.games(); }
  const Crosstable& crosstable() const { return crosstable_; }
  rating::Results totals(int player) const;
  /// From the side that moves first.
  const rating::Results& by_color() const { return by_color_; }
  std::int64_t endings(Termination termination) const { return endings_[termination]; }
  /// The games that a player lost so.
  std::int64_t losses(int player, Termination termination) const { return losses_[player][termination]; }
  std::int64_t last_cycle() const { return last_cycle_; }
  double mean_plies() const { return games() > 0 ? double(plies_) / double(games()) : 0; }
  const SprtCourse& sprt() const { return sprt_; }
  /// The rating in ElephantEye's league, which moves by K after each game, in the order of the schedule.
  int league_elo(int player) const { return league_elo_[player]; }

 private:
  using Counts = Table<Termination, std::int64_t, kTerminations>;

  void advance_sprt(bool over_gaps);
  void advance_league_elo(const PlayedGame& game);

  const Settings* settings_;
  Crosstable crosstable_;
  rating::Results by_color_;
  Counts endings_{};
  std::vector<Counts> losses_;
  std::int64_t plies_ = 0;
  std::int64_t last_cycle_ = 0;
  // Half points of the player with the lower number, by pair.
  std::map<std::int64_t, int> half_pairs_;
  std::map<std::int64_t, int> untested_pairs_;
  std::int64_t next_pair_;
  SprtCourse sprt_;
  std::vector<int> league_elo_;
  std::map<std::int64_t, std::pair<ByColor<int>, int>> unrated_games_;  // players, and Red's half points
  std::int64_t rated_games_ = 0;
};

}  // namespace chuhe::league
