#pragma once

#include <atomic>
#include <mutex>

#include "common/protocol/xboard.h"
#include "engine/frontend/core/any_engine.h"

namespace chuhe::engine {

/// Turns one search's progress into XBoard's thinking lines.
class XBoardReporter : public AnyObserver {
 public:
  /// `show_thinking` may change during the search. `moves` is the number of root moves.
  XBoardReporter(const Output& output, GameKind kind, const std::atomic<bool>& show_thinking, int moves)
      : output_(output), notation_game_(kind), show_thinking_(show_thinking), status_{.moves = moves} {}

  void on_lines(std::span<const AnyLine> lines, const Progress& progress) override;
  void on_root_move(AnyMove move, int number, int depth) override;

  // These are for the session's thread.
  protocol::xboard::Status status() const;
  AnyMove best_move() const;

 private:
  const Output& output_;
  AnyGame notation_game_;  // only for writing moves
  const std::atomic<bool>& show_thinking_;
  Instant start_ = now();
  std::string last_explanation_;

  mutable std::mutex mutex_;
  protocol::xboard::Status status_;
  AnyMove best_move_ = AnyMove::None;
};

}  // namespace chuhe::engine
