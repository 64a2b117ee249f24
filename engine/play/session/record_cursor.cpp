#include "engine/play/session/record_cursor.h"

namespace chuhe::web_play {

template <Game G>
int RecordCursor<G>::main_plies() const {
  int ply = 0;
  while (ply < last_ply() && record_.tree.first_child(line_[ply]) == line_[ply + 1]) ++ply;
  return ply;
}

template <Game G>
Result<History<G>> RecordCursor<G>::history() const {
  return Position<G>::from_setup(record_.start).map([&](const Position<G>& start) {
    History<G> history(start);
    for (int ply = 1; ply <= ply_; ++ply) history.push(record_.tree.move(line_[ply]));
    return history;
  });
}

template <Game G>
void RecordCursor<G>::go_to(NodeId node) {
  line_.clear();
  for (NodeId above = node; above != kNoNode; above = record_.tree.parent(above)) line_.push_back(above);
  std::ranges::reverse(line_);
  ply_ = last_ply();
  while (last_ply() < review::kMaxPlies && (node = record_.tree.first_child(node)) != kNoNode) line_.push_back(node);
}

template <Game G>
void RecordCursor<G>::go_to_main_ply(int ply) {
  go_to(kRoot);
  go_to_ply(ply);
}

template <Game G>
void RecordCursor<G>::play(Move move) {
  if (ply_ < last_ply() && record_.tree.move(line_[ply_ + 1]) == move)
    ++ply_;
  else
    go_to(review::find_or_add(record_.tree, node(), move));
}

/// A tree can only grow, so removing or reordering copies it. `keep` chooses the nodes, and must keep the current one.
/// With `line_first`, the line in view becomes the main line.
template <Game G>
template <class Keep>
void RecordCursor<G>::rebuild(Keep keep, bool line_first) {
  const MoveTree<Move> old = std::exchange(record_.tree, {});
  std::vector<NodeId> copies(old.move_count() + 1, kNoNode);
  copies[kRoot] = kRoot;
  const auto copy = [&](NodeId node) {
    if (copies[node] == kNoNode && copies[old.parent(node)] != kNoNode && keep(old, node))
      copies[node] = record_.tree.add(copies[old.parent(node)], old.move(node));
    if (copies[node] != kNoNode && old.is_annotated(node)) record_.tree.annotate(copies[node]) = old.annotation(node);
  };
  if (line_first) std::ranges::for_each(line_, copy);
  for (NodeId node = kRoot; node <= NodeId(old.move_count()); ++node) copy(node);
  go_to(copies[node()]);
}

template <Game G>
void RecordCursor<G>::promote() {
  rebuild([](const auto&, NodeId) { return true; }, true);
}

template <Game G>
void RecordCursor<G>::remove_move() {
  if (ply_ == 0) return;
  const NodeId removed = line_[ply_--];
  rebuild([=](const auto&, NodeId node) { return node != removed; }, false);
}

template <Game G>
void RecordCursor<G>::truncate() {
  rebuild([here = node()](const auto& tree, NodeId node) { return tree.parent(node) != here; }, false);
}

template class RecordCursor<Xiangqi>;
template class RecordCursor<Chess>;

}  // namespace chuhe::web_play
