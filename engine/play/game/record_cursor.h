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
  bool is_on_main_line() const;
  bool is_at_main_end() const { return record_.tree.first_child(node()) == kNoNode && is_on_main_line(); }
  /// The moves up to the current position.
  std::vector<Move> moves() const;
  /// The game up to the current position. Fails if its start is not a valid position.
  Result<History<G>> history() const;
  /// The current position, valid or not.
  Diagram<G> diagram() const;
  /// The current node's number in pre-order, which unlike its id survives saving.
  int place() const;

  /// The line in view stays if it has the node.
  void go_to(NodeId node);
  void go_to_ply(int ply) { ply_ = std::clamp(ply, 0, last_ply()); }
  /// Brings the main line into view.
  void go_to_main_ply(int ply);
  void go_to_place(int place);
  /// Goes to the next or previous alternative of the last move, round and round.
  void sidestep(int by);

  /// Steps along the move. If the tree lacks it, it is added: as a variation, if another move is there.
  void play(Move move);
  /// Goes to a variation that repeats the last move, so that what follows stays out of this line.
  void branch_off();

  // These renumber the nodes.
  /// Makes the line to the current position the main line.
  void make_main_line();
  /// Moves the innermost variation that holds the current position one place up.
  void promote();
  /// Removes a move with all that follows it.
  void remove(NodeId node);
  /// Removes all that follows the current position.
  void truncate();

 private:
  void view(NodeId node);
  template <class Keep>
  void rebuild(Keep keep, std::span<const NodeId> first = {});

  Record<G> record_;
  std::vector<NodeId> line_;
  int ply_ = 0;
};

}  // namespace chuhe::web_play
