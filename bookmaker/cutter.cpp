#include "bookmaker/cutter.h"

#include <algorithm>

#include "bookmaker/filing.h"

namespace chuhe::bookmaker {

std::int64_t usual_min_games(std::int64_t games) {
  return games < 1'000 ? 1 : games < 10'000 ? 2 : games < 100'000 ? 3 : 5;
}

void Cutter::add(const Count& count) {
  if (count.ply > options_.max_ply) return;
  if (!moves_.empty() && moves_.back().count.key != count.key) end_position();
  if (!moves_.empty() && moves_.back().count.move == count.move)
    moves_.back().count.add(count);
  else
    moves_.push_back({count});
  if (!count.symmetric || count.orientation == Orientation::Unknown) return;
  if (!is_customary_code(count.orientation == Orientation::Turned ? mirrored_code(count.move) : count.move))
    for (const Fate fate : kFates) moves_.back().unusual[fate] += count.games[fate];
}

const CutTally& Cutter::finish() {
  if (!moves_.empty()) end_position();
  return tally_;
}

void Cutter::weigh(std::uint32_t place) {
  const Count& count = moves_[place].count;
  std::int64_t value = 0;
  for (const Fate fate : kFates) value += count.games[fate] * options_.values[fate];
  // Each of two twins gets the value of both, so a move without a twin keeps its share by counting double.
  const bool has_twin = count.symmetric && mirrored_code(count.move) != count.move;
  if (count.symmetric && !has_twin) value *= 2;

  if (options_.side && count.mover != options_.side) {
    ++tally_.other_side;
  } else if (count.total() < options_.min_games) {
    ++tally_.too_rare;
  } else if (value < options_.divisor) {
    ++tally_.too_light;
  } else {
    ++tally_.moves_kept;
    const std::uint64_t key = kind_ == BookKind::Obk   ? count.obk_key
                              : kind_ == BookKind::Dat ? count.key >> 32
                                                       : count.key;
    rows_.push_back({key, value / options_.divisor, place, count.move});
    if (has_twin) rows_.push_back({key, value / options_.divisor, place, mirrored_code(count.move)});
  }
}

void Cutter::end_position() {
  ++tally_.positions;
  tally_.moves += moves_.size();
  for (std::uint32_t place = 0; place < moves_.size(); ++place) weigh(place);
  // Polyglot's readers expect the heaviest move first.
  std::ranges::sort(rows_, {},
                    [&](const Row& row) { return std::pair(kind_ == BookKind::Polyglot ? -row.weight : 0, row.move); });
  tally_.positions_kept += rows_.empty() ? 0 : 1;
  tally_.positions_scaled += fit_weights(rows_) ? 1 : 0;
  tally_.entries += rows_.size();
  if (kind_ == BookKind::Obk) lead_with_customary_twins(rows_);
  for (Row& row : rows_) {
    const Tallied& tallied = moves_[std::exchange(row.extra, 0)];
    const bool is_unusual = tallied.count.symmetric && !is_customary_code(row.move);
    const auto games = [&](Fate fate) {
      return is_unusual ? tallied.unusual[fate] : tallied.count.games[fate] - tallied.unusual[fate];
    };
    sink_(row, {games(Fate::Win), games(Fate::Draw), games(Fate::Loss)});
  }
  moves_.clear();
  rows_.clear();
}

}  // namespace chuhe::bookmaker
