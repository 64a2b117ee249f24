#include "league/results/standings.h"

namespace chuhe::league {
namespace {

constexpr std::size_t kMostSamples = 600;

void count(rating::Results& results, int half_points) {
  ++(half_points == 2 ? results.wins : half_points == 1 ? results.draws : results.losses);
}

void sample(SprtCourse& course) {
  if (course.pair_count % course.stride != 0) return;
  course.samples.push_back(course.ratio);
  if (course.samples.size() < kMostSamples) return;
  for (std::size_t i = 0; i < kMostSamples / 2; ++i) course.samples[i] = course.samples[2 * i + 1];
  course.samples.resize(kMostSamples / 2);
  course.stride *= 2;
}

}  // namespace

Standings::Standings(const Settings& settings)
    : settings_(&settings),
      crosstable_(settings.players.size(), std::vector<rating::Results>(settings.players.size())),
      losses_(settings.players.size()),
      next_pair_(settings.shard.number - 1) {
  for (const Player& player : settings.players) league_elo_.push_back(player.elo.value_or(0));
}

void Standings::add(const PlayedGame& game) {
  const ByColor<int>& players = game.pairing.players;
  for (const Color color : kColors) count(crosstable_[players[color]][players[~color]], game.ending.half_points(color));
  count(by_color_, game.ending.half_points(Color::White));
  ++endings_[game.ending.termination];
  if (game.ending.outcome != Outcome::Draw) ++losses_[players[game.ending.loser()]][game.ending.termination];
  plies_ += game.plies;
  last_cycle_ = std::max(last_cycle_, game.pairing.cycle);
  if (settings_->legacy) advance_league_elo(game);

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

void Standings::pass_over_gaps() { advance_sprt(true); }

void Standings::advance_sprt(bool over_gaps) {
  for (auto next = untested_pairs_.begin(); next != untested_pairs_.end() && (over_gaps || next->first <= next_pair_);
       next = untested_pairs_.erase(next)) {
    next_pair_ = next->first + settings_->shard.count;
    if (sprt_.decision != rating::Sprt::Decision::None) continue;
    ++sprt_.pairs[next->second];
    ++sprt_.pair_count;
    sprt_.ratio = settings_->sprt->log_likelihood_ratio(sprt_.pairs);
    // Only the merged shards may decide, or the test would be made many times.
    if (settings_->shard.count == 1) sprt_.decision = settings_->sprt->decide(sprt_.ratio);
    sample(sprt_);
  }
}

void Standings::advance_league_elo(const PlayedGame& game) {
  unrated_games_[game.pairing.number] = {game.pairing.players, game.ending.half_points(Color::Red)};
  for (auto next = unrated_games_.begin(); next != unrated_games_.end() && next->first == rated_games_;
       next = unrated_games_.erase(next), ++rated_games_) {
    const int red = next->second.first[Color::Red];
    const int black = next->second.first[Color::Black];
    const double surprise = next->second.second / 2.0 - rating::expected_score(league_elo_[red] - league_elo_[black]);
    league_elo_[red] += int(settings_->players[red].k_factor * surprise);
    league_elo_[black] -= int(settings_->players[black].k_factor * surprise);
  }
}

rating::Results Standings::totals(int player) const {
  rating::Results sum;
  for (const rating::Results& results : crosstable_[player]) sum += results;
  return sum;
}

}  // namespace chuhe::league
