#pragma once

#include <map>

#include "league/game/game.h"
#include "league/results/ratings.h"
#include "league/results/sprt_state.h"

namespace chuhe::league {

/// The totals of games, which may come in any order. Its size does not grow with their number.
class Standings {
 public:
  /// The settings must outlive it.
  explicit Standings(const Settings& settings);

  void add(const PlayedGame& game);
  /// The SPRT takes pairs in the order of the schedule, so that short games get no extra weight, and waits at a missing
  /// pair. This makes it count the later ones too, for a report.
  void skip_missing_pairs();

  const Settings& settings() const { return *settings_; }
  std::int64_t games() const { return by_color_.games(); }
  const Crosstable& crosstable() const { return crosstable_; }
  rating::Results totals(int player) const;
  /// Red's or White's results.
  const rating::Results& by_color() const { return by_color_; }
  std::int64_t endings(Termination termination) const { return endings_[termination]; }
  /// The games that a player lost in this way.
  std::int64_t losses(int player, Termination termination) const { return losses_[player][termination]; }
  /// Whether two engines have begun with the openings again.
  bool has_run_out_of_openings() const { return openings_used_ > std::ssize(settings_->openings); }
  double mean_plies() const { return games() > 0 ? double(plies_) / double(games()) : 0; }
  const SprtState& sprt() const { return sprt_; }
  /// A player's Elo after the games so far, if the event's conventions keep one.
  int running_elo(int player) const { return running_elo_[player]; }

 private:
  using Counts = Table<Termination, std::int64_t, kTerminations>;

  void advance_sprt(bool skips_missing);
  void advance_running_elo(const PlayedGame& game);

  const Settings* settings_;
  Crosstable crosstable_;
  rating::Results by_color_;
  Counts endings_{};
  std::vector<Counts> losses_;
  std::int64_t plies_ = 0;
  std::int64_t openings_used_ = 0;
  // Half points of the player with the lower number, by pair.
  std::map<std::int64_t, int> half_pairs_;
  std::map<std::int64_t, int> untested_pairs_;
  std::int64_t next_pair_;
  SprtState sprt_;
  std::vector<int> running_elo_;
  std::map<std::int64_t, std::pair<ByColor<int>, int>> unrated_games_;  // players, and Red's half points
  std::int64_t rated_games_ = 0;
};

}  // namespace chuhe::league
