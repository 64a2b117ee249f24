#include "common/bookmaking/book_cutter.h"

#include <algorithm>

#include "common/bookmaking/canonical_key.h"

namespace chuhe::book {

std::int64_t default_min_games(std::int64_t games) {
  return games < 1'000 ? 1 : games < 10'000 ? 2 : games < 100'000 ? 3 : 5;
}

void BookCutter::add(const MoveCount& count) {
  if (count.ply > options_.max_ply) return;
  if (!moves_.empty() && moves_.back().count.key != count.key) end_position();
  if (!moves_.empty() && moves_.back().count.move == count.move)
    moves_.back().count.add(count);
  else
    moves_.push_back({count});
  if (!count.symmetric || count.orientation == Orientation::Unknown) return;
  if (!is_customary_code(count.orientation == Orientation::Mirrored ? mirrored_code(count.move) : count.move))
    for (const MoverResult result : kMoverResults) moves_.back().uncustomary[result] += count.games[result];
}

const CutSummary& BookCutter::finish() {
  if (!moves_.empty()) end_position();
  return summary_;
}

void BookCutter::weigh(std::uint32_t index) {
  const MoveCount& count = moves_[index].count;
  std::int64_t value = 0;
  for (const MoverResult result : kMoverResults) value += count.games[result] * options_.values[result];
  // Two mirror moves each get the score of both, so a move on the centre file counts double to keep its share.
  const bool has_mirror_move = count.symmetric && mirrored_code(count.move) != count.move;
  if (count.symmetric && !has_mirror_move) value *= 2;

  if (options_.side && count.mover != options_.side) {
    ++summary_.other_side;
  } else if (count.total() < options_.min_games) {
    ++summary_.too_rare;
  } else if (value < options_.divisor) {
    ++summary_.scored_badly;
  } else {
    ++summary_.moves_kept;
    const std::uint64_t key = kind_ == BookKind::Obk   ? count.obk_key
                              : kind_ == BookKind::Dat ? count.key >> 32
                                                       : count.key;
    rows_.push_back({key, value / options_.divisor, index, count.move});
    if (has_mirror_move) rows_.push_back({key, value / options_.divisor, index, mirrored_code(count.move)});
  }
}

void BookCutter::end_position() {
  ++summary_.positions;
  summary_.moves += moves_.size();
  for (std::uint32_t index = 0; index < moves_.size(); ++index) weigh(index);
  // Polyglot's readers expect the heaviest move first.
  std::ranges::sort(rows_, {},
                    [&](const Row& row) { return std::pair(kind_ == BookKind::Polyglot ? -row.weight : 0, row.move); });
  summary_.positions_kept += rows_.empty() ? 0 : 1;
  summary_.positions_scaled += fit_weights(rows_) ? 1 : 0;
  summary_.entries += rows_.size();
  if (kind_ == BookKind::Obk) put_customary_moves_first(rows_);
  for (Row& row : rows_) {
    const MoveTotals& totals = moves_[std::exchange(row.extra, 0)];
    const bool is_uncustomary = totals.count.symmetric && !is_customary_code(row.move);
    const auto games = [&](MoverResult result) {
      return is_uncustomary ? totals.uncustomary[result] : totals.count.games[result] - totals.uncustomary[result];
    };
    sink_(row, {games(MoverResult::Win), games(MoverResult::Draw), games(MoverResult::Loss)});
  }
  moves_.clear();
  rows_.clear();
}

}  // namespace chuhe::book
