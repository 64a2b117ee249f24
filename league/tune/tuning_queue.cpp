#include "league/tune/tuning_queue.h"

namespace chuhe::league {
namespace {

constexpr int kMostFaultyPairsInARow = 10;

}  // namespace

std::optional<GameTask> TuningQueue::next() {
  while (next_ < schedule_.size() && store_.has_pair(schedule_[next_].pair)) ++next_;
  if (next_ == schedule_.size()) return std::nullopt;
  GameTask task{schedule_[next_++]};
  const std::vector<TunedOption>& options = store_.options();
  const auto [entry, is_new] = open_pairs_.try_emplace(task.pairing.pair);
  Perturbation& perturbation = entry->second.perturbation;
  if (is_new) perturbation = perturb(options, plan_, task.pairing.pair);
  for (const Color color : kColors) {
    const std::vector<std::int64_t>& values = perturbation.values[task.pairing.players[color]];
    for (std::size_t i = 0; i < options.size(); ++i)
      task.options[int(color)].push_back({options[i].name, std::to_string(values[i])});
  }
  return task;
}

Result<> TuningQueue::add_result(const PlayedGame& game) {
  OpenPair& pair = open_pairs_.at(game.pairing.pair);
  const Color first_engine = game.pairing.players[Color::White] == 0 ? Color::White : Color::Black;
  pair.lead += game.ending.half_points(first_engine) - 1;
  if (is_fault(game.ending.termination)) pair.fault = game.ending.message;
  if (++pair.games_ended < 2) return {};
  Result<> finished = finish_pair(pair);
  open_pairs_.erase(game.pairing.pair);
  progress_.update([&] { return tr("{} of {} games", 2 * store_.pairs_played(), schedule_.size()); });
  return finished;
}

Result<> TuningQueue::finish_pair(const OpenPair& pair) {
  faulty_pairs_in_a_row_ = pair.fault.empty() ? 0 : faulty_pairs_in_a_row_ + 1;
  if (faulty_pairs_in_a_row_ == kMostFaultyPairsInARow)
    return fail("{} pairs in a row had a fault, so the run means nothing; the last: {}", faulty_pairs_in_a_row_,
                pair.fault);
  if (!pair.fault.empty()) progress_.message(tr("pair {}: {}", pair.perturbation.pair + 1, pair.fault));
  update_values(store_.options(), plan_, pair.perturbation, pair.lead);
  return store_.add(pair.perturbation.pair, pair.lead);
}

}  // namespace chuhe::league
