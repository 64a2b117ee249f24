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

void BookCutter::add_score(const MoveCount& move, const MoveScore& score) {
  if (move.ply > options_.max_ply) return;
  if (!moves_.empty() && moves_.back().count.key != move.key) end_position();
  const auto known = std::ranges::find(moves_, move.move, [](const MoveTotals& totals) { return totals.count.move; });
  (known == moves_.end() ? moves_.emplace_back(MoveTotals{move}) : *known).scored = score;
  best_score_ = std::max(best_score_, score.score);
}

const CutSummary& BookCutter::finish() {
  if (!moves_.empty()) end_position();
  return summary_;
}

/// 0 for a move that is left out, which it counts in the summary.
std::int64_t BookCutter::weight_of(const MoveTotals& move) {
  const auto left_out = [](std::size_t& reason) {
    ++reason;
    return 0;
  };
  const MoveCount& count = move.count;
  const auto& [score, prior] = move.scored;
  if (options_.side && count.mover != options_.side) return left_out(summary_.other_side);
  // Two mirror moves each get the points of both, so a move on the centre file counts double to keep its share.
  const int copies = count.symmetric && mirrored_code(count.move) == count.move ? 2 : 1;
  const std::int64_t weight = copies * options_.points(count) / options_.divisor + copies * prior;
  // The engine's best move needs no games.
  if (!score || score != best_score_) {
    if (prior == 0 && count.total() < options_.min_games) return left_out(summary_.too_rare);
    if (weight < 1) return left_out(summary_.scored_badly);
  }
  if (!score && options_.scored_only) return left_out(summary_.not_searched);
  if (!best_score_) return weight;
  const int loss = score ? *best_score_ - *score : options_.max_loss;
  if (loss > options_.max_loss) return left_out(summary_.refuted);
  const auto points = double(std::max<std::int64_t>(weight, 0) + (score ? copies * kScorePoints : 0));
  return std::max<std::int64_t>(1, std::llround(points * score_factor(loss, options_.temperature)));
}

void BookCutter::weigh(std::uint32_t index) {
  const std::int64_t weight = weight_of(moves_[index]);
  if (weight == 0) return;
  ++summary_.moves_kept;
  const MoveCount& count = moves_[index].count;
  const std::uint64_t key = kind_ == BookKind::Obk   ? count.obk_key
                            : kind_ == BookKind::Dat ? count.key >> 32
                                                     : count.key;
  rows_.push_back({key, weight, index, count.move});
  if (count.symmetric && mirrored_code(count.move) != count.move)
    rows_.push_back({key, weight, index, mirrored_code(count.move)});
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
    ObkDetails details{games(MoverResult::Win), games(MoverResult::Draw), games(MoverResult::Loss)};
    if (best_score_) {
      details.score = totals.scored.score.value_or(*best_score_ - options_.max_loss);
      details.score_is_assumed = !totals.scored.score;
    }
    sink_(row, details);
  }
  best_score_.reset();
  moves_.clear();
  rows_.clear();
}

}  // namespace chuhe::book
