#pragma once

#include <algorithm>
#include <cassert>
#include <span>
#include <vector>

#include "common/rules/game.h"

namespace chuhe {

/// The positions of a game or a search line, from the first to the current one.
template <Game G>
class History {
 public:
  explicit History(const Position<G>& first = Position<G>::start()) : positions_{first}, keys_{first.key()} {}

  const Position<G>& current() const { return positions_.back(); }
  /// The position after `ply` moves.
  const Position<G>& at(int ply) const { return positions_[ply]; }
  int plies() const { return int(keys_.size()) - 1; }
  std::span<const Position<G>> since(int ply) const { return std::span(positions_).subspan(ply); }

  /// Plays a legal move.
  void push(typename G::Move move) {
    append([&] { return current().after(move); });
  }
  /// Plays a null move, which only a search may do.
  void push_null_move() {
    append([&] { return current().after_null_move(); });
  }
  void pop() {
    assert(plies() > 0);
    positions_.pop_back();
    keys_.pop_back();
  }

  /// References to positions stay valid for this many further moves.
  void reserve(int further_plies) {
    positions_.reserve(positions_.size() + further_plies);
    keys_.reserve(keys_.size() + further_plies);
  }

  /// The last ply before `ply` that had the same position, or -1.
  int previous_occurrence(int ply) const {
    const int oldest = std::max(0, ply - positions_[ply].reversible_plies());
    for (int earlier = ply - 4; earlier >= oldest; earlier -= 2)
      if (keys_[earlier] == keys_[ply]) return earlier;
    return -1;
  }

  /// The ply of the first of the current position's last `count` occurrences, or -1 if it has had fewer.
  int first_of_occurrences(int count) const {
    int ply = plies();
    while (--count > 0 && ply >= 0) ply = previous_occurrence(ply);
    return ply;
  }

 private:
  template <class Make>
  void append(Make make) {
    // Converting builds the position in its slot, which saves the search a copy per node.
    struct InPlace {
      Make make;
      operator Position<G>() const { return make(); }
    };
    keys_.push_back(positions_.emplace_back(InPlace{make}).key());
  }

  std::vector<Position<G>> positions_;
  std::vector<Key> keys_;  // apart from the positions, so that the repetition scan stays in cache
};

}  // namespace chuhe
