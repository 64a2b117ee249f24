#pragma once

#include <deque>

#include "engine/play/game/game_state.h"

namespace chuhe::web_play {

/// Copies of a game from before each edit, and from before each undo.
template <Game G>
class UndoHistory {
 public:
  bool may_undo() const { return !past_.empty(); }
  bool may_redo() const { return !future_.empty(); }

  void clear() { *this = {}; }
  /// Notes the game as it was before an edit.
  void push(GameState<G> before) {
    future_.clear();
    const std::size_t steps =
        std::max(kLeastSteps, kMostMoves / (before.cursor.record().tree.move_count() + kOverhead));
    past_.push_back(std::move(before));
    while (past_.size() > steps) past_.pop_front();
  }
  /// Notes the game as it was before moves were taken back.
  void push_redo(GameState<G> before) { future_.push_back(std::move(before)); }

  void undo(GameState<G>& game) {
    future_.push_back(std::exchange(game, std::move(past_.back())));
    past_.pop_back();
  }
  void redo(GameState<G>& game) {
    // A running match is undone by taking moves back, not from a copy.
    if (!game.is_playing()) past_.push_back(std::move(game));
    game = std::move(future_.back());
    future_.pop_back();
  }

 private:
  /// Bounds the memory to about 100 MB: an ordinary game has thousands of steps, and one of 30,000 moves has 130.
  static constexpr std::size_t kMostMoves = 4'000'000;
  static constexpr std::size_t kOverhead = 500;
  static constexpr std::size_t kLeastSteps = 10;

  std::deque<GameState<G>> past_;
  std::vector<GameState<G>> future_;
};

}  // namespace chuhe::web_play
