#include "engine/play/game/record_cursor.h"

namespace chuhe::web_play {
namespace {

/// The node and its alternatives, in order.
template <class Move>
std::vector<NodeId> siblings_of(const MoveTree<Move>& tree, NodeId node) {
  std::vector<NodeId> siblings;
  for (node = tree.first_child(tree.parent(node)); node != kNoNode; node = tree.next_sibling(node))
    siblings.push_back(node);
  return siblings;
}

}  // namespace

template <Game G>
bool RecordCursor<G>::is_on_main_line() const {
  for (int ply = 0; ply < ply_; ++ply)
    if (record_.tree.first_child(line_[ply]) != line_[ply + 1]) return false;
  return true;
}

template <Game G>
std::vector<typename G::Move> RecordCursor<G>::moves() const {
  std::vector<Move> moves;
  for (int ply = 1; ply <= ply_; ++ply) moves.push_back(record_.tree.move(line_[ply]));
  return moves;
}

template <Game G>
Result<History<G>> RecordCursor<G>::history() const {
  return Position<G>::from_setup(record_.start).map([&](const Position<G>& start) {
    History<G> history(start);
    for (const Move move : moves()) history.push(move);
    return history;
  });
}

template <Game G>
Diagram<G> RecordCursor<G>::diagram() const {
  Diagram<G> pos = *to_diagram(record_.start);
  for (const Move move : moves()) chuhe::play(pos, move);
  return pos;
}

template <Game G>
int RecordCursor<G>::place() const {
  int place = 0;
  for (NodeId other = kRoot; other != node(); other = record_.tree.next(other)) ++place;
  return place;
}

template <Game G>
void RecordCursor<G>::view(NodeId node) {
  line_.clear();
  for (NodeId above = node; above != kNoNode; above = record_.tree.parent(above)) line_.push_back(above);
  std::ranges::reverse(line_);
  ply_ = last_ply();
  while ((node = record_.tree.first_child(node)) != kNoNode) line_.push_back(node);
}

template <Game G>
void RecordCursor<G>::go_to(NodeId node) {
  if (const auto found = std::ranges::find(line_, node); found != line_.end())
    ply_ = int(found - line_.begin());
  else
    view(node);
}

template <Game G>
void RecordCursor<G>::go_to_main_ply(int ply) {
  view(kRoot);
  go_to_ply(ply);
}

template <Game G>
void RecordCursor<G>::go_to_place(int place) {
  NodeId node = kRoot;
  for (; place > 0 && node != kNoNode; --place) node = record_.tree.next(node);
  view(node == kNoNode ? kRoot : node);
}

template <Game G>
void RecordCursor<G>::sidestep(int by) {
  if (ply_ == 0) return;
  const std::vector<NodeId> siblings = siblings_of(record_.tree, node());
  const auto index = std::ranges::find(siblings, node()) - siblings.begin();
  go_to(siblings[(index + by + siblings.size()) % siblings.size()]);
}

template <Game G>
void RecordCursor<G>::play(Move move) {
  if (ply_ < last_ply() && record_.tree.move(line_[ply_ + 1]) == move)
    ++ply_;
  else
    view(review::find_or_add(record_.tree, node(), move));
}

template <Game G>
void RecordCursor<G>::branch_off() {
  auto& tree = record_.tree;
  const Move move = tree.move(node());
  NodeId twin = tree.next_sibling(node());
  while (twin != kNoNode && tree.move(twin) != move) twin = tree.next_sibling(twin);
  view(twin != kNoNode ? twin : tree.add(tree.parent(node()), move));
}

/// A tree can only grow, so removing or reordering copies it. `keep` chooses the nodes, and must keep the current one.
/// The `first` nodes, each given after its parent, come before their other siblings.
template <Game G>
template <class Keep>
void RecordCursor<G>::rebuild(Keep keep, std::span<const NodeId> first) {
  const MoveTree<Move> old = std::exchange(record_.tree, {});
  std::vector<NodeId> copies(old.move_count() + 1, kNoNode);
  copies[kRoot] = kRoot;
  const auto copy = [&](NodeId node) {
    if (copies[node] == kNoNode && copies[old.parent(node)] != kNoNode && keep(old, node))
      copies[node] = record_.tree.add(copies[old.parent(node)], old.move(node));
    if (copies[node] != kNoNode && old.is_annotated(node)) record_.tree.annotate(copies[node]) = old.annotation(node);
  };
  std::ranges::for_each(first, copy);
  for (NodeId node = kRoot; node <= NodeId(old.move_count()); ++node) copy(node);
  // Only a variation has a preface.
  auto& tree = record_.tree;
  for (NodeId node = kRoot + 1; node <= NodeId(tree.move_count()); ++node)
    if (!tree.annotation(node).preface.empty() && tree.first_child(tree.parent(node)) == node)
      add_comment(tree, tree.parent(node), std::exchange(tree.annotate(node).preface, {}));
  view(copies[node()]);
}

template <Game G>
void RecordCursor<G>::make_main_line() {
  rebuild([](const auto&, NodeId) { return true; }, std::span(line_).first(ply_ + 1));
}

template <Game G>
void RecordCursor<G>::promote() {
  const auto& tree = record_.tree;
  int ply = ply_;
  while (ply > 0 && tree.first_child(line_[ply - 1]) == line_[ply]) --ply;
  if (ply == 0) return;
  std::vector<NodeId> order;
  for (int above = 1; above <= ply; ++above) {
    const std::vector<NodeId> siblings = siblings_of(tree, line_[above]);
    order.insert(order.end(), siblings.begin(), siblings.end());
  }
  const auto raised = std::ranges::find(order, line_[ply]);
  std::iter_swap(raised, raised - 1);
  rebuild([](const auto&, NodeId) { return true; }, order);
}

template <Game G>
void RecordCursor<G>::remove(NodeId node) {
  if (node == kRoot) return;
  if (const auto found = std::ranges::find(line_, node); found != line_.end())
    ply_ = std::min(ply_, int(found - line_.begin()) - 1);
  rebuild([=](const auto&, NodeId other) { return other != node; });
}

template <Game G>
void RecordCursor<G>::truncate() {
  rebuild([here = node()](const auto& tree, NodeId node) { return tree.parent(node) != here; });
}

template class RecordCursor<Xiangqi>;
template class RecordCursor<Chess>;

}  // namespace chuhe::web_play
