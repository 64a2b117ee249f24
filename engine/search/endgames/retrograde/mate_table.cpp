#include "engine/search/endgames/retrograde/mate_table.h"

#include <algorithm>
#include <cstring>

namespace chuhe::engine::retrograde {

MateTable::MateTable(const Material& material, Color attacker, const Successors& successors)
    : placements_(material), attacker_(attacker), successors_(successors) {
  // The pages are touched only as the survey goes, so that no slice is long.
  for (auto* column : {&wins_, &losses_, &escapes_}) column->reserve(placements_.size());
}

std::size_t MateTable::advance(std::size_t steps) {
  constexpr std::size_t kScannedPerStep = 4096;
  std::size_t taken = 0;
  for (; taken < steps && !done(); ++taken) {
    if (level_ == kSurveying) {
      survey(next_++);
    } else {
      const std::uint8_t* plies = (level_ % 2 == 0 ? losses_ : wins_).data();
      const std::size_t scanned = std::min(kScannedPerStep, placements_.size() - next_);
      const auto* found = static_cast<const std::uint8_t*>(std::memchr(plies + next_, level_, scanned));
      next_ = found ? found - plies + 1 : next_ + scanned;
      if (found) step_back(found - plies);
    }
    if (next_ == placements_.size()) next_ = 0, ++level_;
  }
  return taken;
}

std::optional<int> MateTable::plies_to_mate(const xiangqi::Board& board, Color mover) const {
  const std::size_t number = placements_.number_of(board);
  const int plies = mover == attacker_ ? wins_[number] : escapes_[number] == 0 ? losses_[number] : kNever;
  return plies == kNever ? std::nullopt : std::optional(plies);
}

/// Enters what the rules and the successors say of a placement.
void MateTable::survey(std::size_t number) {
  wins_.push_back(0);
  losses_.push_back(kNever);
  escapes_.push_back(kNever);
  xiangqi::Board board;
  if (!placements_.place(number, board) || board.checkers_of(attacker_)) return;
  if (!board.checkers_of(~attacker_)) set(wins_[number], win_by_capture(board));
  count_escapes(number, board);
}

std::uint8_t MateTable::win_by_capture(const xiangqi::Board& board) const {
  std::uint8_t quickest = kNever;
  for (const xiangqi::Square from : board.pieces(attacker_))
    for (const xiangqi::Square to : board.attacks_from(from) & board.pieces(~attacker_))
      if (board.is_safe({from, to})) quickest = std::min(quickest, plies_by_capture(board, {from, to}));
  return quickest;
}

void MateTable::count_escapes(std::size_t number, const xiangqi::Board& board) {
  std::uint8_t quiets = 0;
  std::uint8_t slowest = 0;
  for (const xiangqi::Square from : board.pieces(~attacker_))
    for (const xiangqi::Square to : board.attacks_from(from) & ~board.pieces(~attacker_)) {
      if (!board.is_safe({from, to})) continue;
      if (board.piece_on(to))
        slowest = std::max(slowest, plies_by_capture(board, {from, to}));
      else
        ++quiets;
    }
  if (slowest == kNever) return;
  escapes_[number] = quiets;
  // No loss takes an odd number of plies, so the scan for mates passes over a 1.
  set(losses_[number], std::max<int>(slowest, quiets > 0 ? 1 : 0));
}

/// With the capture itself.
std::uint8_t MateTable::plies_by_capture(const xiangqi::Board& board, xiangqi::Move capture) const {
  const xiangqi::Piece victim = board.piece_on(capture.to());
  const MateTable* successor = successors_[victim.color()][victim.type()];
  if (!successor) return kNever;
  xiangqi::Board after = board;
  after.play(capture);
  const std::optional<int> plies = successor->plies_to_mate(after, victim.color());
  return plies ? std::uint8_t(*plies + 1) : kNever;
}

/// A loss wins for each position before it. A win takes an escape from each.
void MateTable::step_back(std::size_t number) {
  const bool lost = level_ % 2 == 0;
  if (lost && escapes_[number] > 0) return;
  xiangqi::Board board;
  placements_.place(number, board);
  const int plies = level_ + 1;
  if (lost)
    placements_.for_each_before(number, board, attacker_, [&](std::size_t before) {
      if (wins_[before] > plies) set(wins_[before], plies);
    });
  else
    placements_.for_each_before(number, board, ~attacker_, [&](std::size_t before) {
      if (escapes_[before] == kNever) return;
      --escapes_[before];
      if (escapes_[before] == 0 && losses_[before] < plies) set(losses_[before], plies);
    });
}

/// A mate in 255 plies or more counts as none.
void MateTable::set(std::uint8_t& plies, int value) {
  plies = std::uint8_t(value);
  if (value != kNever) longest_ = std::max(longest_, value);
}

}  // namespace chuhe::engine::retrograde
