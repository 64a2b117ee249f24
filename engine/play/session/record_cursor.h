#pragma once

#include "common/review/annotate.h"

namespace chuhe::web_play {

/// A record and the current position in it. One line of its tree is in view: the moves that lead to that position,
/// and one continuation.
template <Game G>
class RecordCursor {
 public:
  using Move = typename G::Move;

  explicit RecordCursor(Record<G> record) : record_(std::move(record)) { go_to(kRoot); }

  const Record<G>& record() const { return record_; }
  /// For changing tags and comments, and adding variations. To extend or remove a line, use the functions below.
  Record<G>& record() { return record_; }

  /// The nodes in view by ply, from the root.
  const std::vector<NodeId>& line() const { return line_; }
  int ply() const { return ply_; }
  int last_ply() const { return int(line_.size()) - 1; }
  NodeId node() const { return line_[ply_]; }
  /// How many plies of the line in view belong to the main line.
  int main_plies() const;
  /// The game up to the current position. Fails if its start is not a valid position.
  Result<History<G>> history() const;

  void go_to_ply(int ply) { ply_ = std::clamp(ply, 0, last_ply()); }
  /// Brings the main line into view.
  void go_to_main_ply(int ply);
  /// Steps along the move. If the tree lacks it, it is added: as a variation, if another move is there.
  void play(Move move);
  /// Makes the line in view the main line.
  void promote();
  /// Removes the last move with all that follows it.
  void remove_move();
  /// Removes all that follows the current position.
  void truncate();

 private:
  void go_to(NodeId node);
  template <class Keep>
  void rebuild(Keep keep, bool line_first);

  Record<G> record_;
  std::vector<NodeId> line_;
  int ply_ = 0;
};

}  // namespace chuhe::web_play
