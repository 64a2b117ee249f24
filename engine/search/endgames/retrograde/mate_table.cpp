#include "engine/search/endgames/retrograde/mate_table.h"

#include <algorithm>
#include <cstring>

namespace chuhe::engine::retrograde {

MateTable::MateTable(const Material& material, Color attacker, const Successors& successors)
    : placements_(material), attacker_(attacker), successors_(successors) {
  // The pages are touched only as placements are initialised, so that no slice is long.
  for (auto* column : {&wins_, &losses_, &escapes_}) column->reserve(placements_.size());
}

std::size_t MateTable::advance(std::size_t steps) {
  constexpr std::size_t kScannedPerStep = 4096;
  std::size_t taken = 0;
  for (; taken < steps && !done(); ++taken) {
    if (level_ == kInitialising) {
      initialise(next_++);
    } else {
      const std::uint8_t* plies = (level_ % 2 == 0 ? losses_ : wins_).data();
      const std::size_t scanned = std::min(kScannedPerStep, placements_.size() - next_);
      const auto* found = static_cast<const std::uint8_t*>(std::memchr(plies + next_, level_, scanned));
      next_ = found ? found - plies + 1 : next_ + scanned;
      if (found) propagate(found - plies);
    }
    if (next_ == placements_.size()) {
      next_ = 0;
      ++level_;
    }
  }
  return taken;
}

std::optional<int> MateTable::plies_to_mate(const xiangqi::Board& board, Color mover) const {
  const std::size_t index = placements_.index_of(board);
  const int plies = mover == attacker_ ? wins_[index] : escapes_[index] == 0 ? losses_[index] : kNever;
  return plies == kNever ? std::nullopt : std::optional(plies);
}

/// Enters what the rules and the successors say of a placement.
void MateTable::initialise(std::size_t index) {
  wins_.push_back(0);
  losses_.push_back(kNever);
  escapes_.push_back(kNever);
  xiangqi::Board board;
  if (!placements_.place(index, board) || board.checkers_of(attacker_)) return;
  if (!board.checkers_of(~attacker_)) set(wins_[index], win_by_capture(board));
  count_escapes(index, board);
}

std::uint8_t MateTable::win_by_capture(const xiangqi::Board& board) const {
  std::uint8_t quickest = kNever;
  for (const xiangqi::Square from : board.pieces(attacker_))
    for (const xiangqi::Square to : board.attacks_from(from) & board.pieces(~attacker_))
      if (board.is_safe({from, to})) quickest = std::min(quickest, plies_by_capture(board, {from, to}));
  return quickest;
}

void MateTable::count_escapes(std::size_t index, const xiangqi::Board& board) {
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
  escapes_[index] = quiets;
  // No loss takes an odd number of plies, so the scan for mates passes over a 1.
  set(losses_[index], std::max<int>(slowest, quiets > 0 ? 1 : 0));
}

/// The plies to mate after a capture, counting the capture itself.
std::uint8_t MateTable::plies_by_capture(const xiangqi::Board& board, xiangqi::Move capture) const {
  const xiangqi::Piece victim = board.piece_on(capture.to());
  const MateTable* successor = successors_[victim.color()][victim.type()];
  if (!successor) return kNever;
  xiangqi::Board after = board;
  after.play(capture);
  const std::optional<int> plies = successor->plies_to_mate(after, victim.color());
  return plies ? std::uint8_t(*plies + 1) : kNever;
}

/// The retrograde step. Each predecessor of a lost position is won, and each predecessor of a won one loses an escape.
void MateTable::propagate(std::size_t index) {
  const bool lost = level_ % 2 == 0;
  if (lost && escapes_[index] > 0) return;
  xiangqi::Board board;
  placements_.place(index, board);
  const int plies = level_ + 1;
  if (lost)
    placements_.for_each_predecessor(index, board, attacker_, [&](std::size_t before) {
      if (wins_[before] > plies) set(wins_[before], plies);
    });
  else
    placements_.for_each_predecessor(index, board, ~attacker_, [&](std::size_t before) {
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
