#include "league/results/standings.h"

namespace chuhe::league {
namespace {

void count(rating::Results& results, int half_points) {
  ++(half_points == 2 ? results.wins : half_points == 1 ? results.draws : results.losses);
}

}  // namespace

Standings::Standings(const Settings& settings)
    : settings_(&settings),
      crosstable_(settings.players.size(), std::vector<rating::Results>(settings.players.size())),
      losses_(settings.players.size()),
      next_pair_(settings.shard.number - 1) {
  for (const Player& player : settings.players) running_elo_.push_back(player.elo.value_or(0));
}

void Standings::add(const PlayedGame& game) {
  const ByColor<int>& players = game.pairing.players;
  for (const Color color : kColors) count(crosstable_[players[color]][players[~color]], game.ending.half_points(color));
  count(by_color_, game.ending.half_points(Color::White));
  ++endings_[game.ending.termination];
  if (game.ending.outcome != Outcome::Draw) ++losses_[players[game.ending.loser()]][game.ending.termination];
  plies_ += game.plies;
  openings_used_ = std::max(openings_used_, game.pairing.openings_used);
  if (settings_->conventions->update_running_elo != nullptr) advance_running_elo(game);

  const Color lower = players[Color::White] < players[Color::Black] ? Color::White : Color::Black;
  const auto [half, is_first] = half_pairs_.try_emplace(game.pairing.pair, game.ending.half_points(lower));
  if (is_first) return;
  const int sum = half->second + game.ending.half_points(lower);
  half_pairs_.erase(half);
  ++crosstable_[players[lower]][players[~lower]].pairs[sum];
  ++crosstable_[players[~lower]][players[lower]].pairs[4 - sum];
  if (!settings_->sprt) return;
  untested_pairs_.emplace(game.pairing.pair, sum);
  advance_sprt(false);
}

void Standings::skip_missing_pairs() { advance_sprt(true); }

void Standings::advance_sprt(bool skips_missing) {
  for (auto next = untested_pairs_.begin();
       next != untested_pairs_.end() && (skips_missing || next->first <= next_pair_);
       next = untested_pairs_.erase(next)) {
    next_pair_ = next->first + settings_->shard.count;
    // Only the merged shards may decide, or the test would be made many times.
    sprt_.add_pair(*settings_->sprt, next->second, /*may_decide=*/settings_->shard.count == 1);
  }
}

void Standings::advance_running_elo(const PlayedGame& game) {
  unrated_games_[game.pairing.number] = {game.pairing.players, game.ending.half_points(Color::Red)};
  for (auto next = unrated_games_.begin(); next != unrated_games_.end() && next->first == rated_games_;
       next = unrated_games_.erase(next), ++rated_games_) {
    const auto& [players, red_half_points] = next->second;
    settings_->conventions->update_running_elo(*settings_, players, red_half_points, running_elo_);
  }
}

rating::Results Standings::totals(int player) const {
  rating::Results sum;
  for (const rating::Results& results : crosstable_[player]) sum += results;
  return sum;
}

}  // namespace chuhe::league
