#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace chuhe {

/// What an annotator added to a move, or to the start of a game.
struct Annotation {
  std::string comment;
  std::string preface;               ///< a comment before the move, where it opens a variation
  std::vector<std::uint8_t> glyphs;  ///< PGN's numbers: 1 is `!`, 2 is `?`

  bool operator==(const Annotation&) const = default;
};

/// The index of a node in its `MoveTree`.
using NodeId = std::int32_t;
inline constexpr NodeId kNoNode = -1;
/// The node before the first move. Its comment introduces the game.
inline constexpr NodeId kRoot = 0;

/// The most moves of one game, variations included. The largest real trees have a twentieth of this.
inline constexpr std::size_t kMaxTreeMoves = 5'000'000;

/// Moves with their variations. A node's first child goes on with its line; the later ones are alternatives to that.
/// The nodes lie in one array and link by index, so that no depth needs recursion.
template <class Move>
class MoveTree {
 public:
  MoveTree() {
    nodes_.reserve(kUsualSize);
    nodes_.emplace_back(Move(), kNoNode);
  }

  /// Adds `move` as the last child of `parent`.
  NodeId add(NodeId parent, const Move& move) {
    const auto node = NodeId(nodes_.size());
    nodes_.emplace_back(move, parent);
    Node& above = nodes_[parent];
    (above.last_child == kNoNode ? above.first_child : nodes_[above.last_child].next_sibling) = node;
    above.last_child = node;
    return node;
  }

  /// Nodes are numbered from 1 to this, each after its parent.
  std::size_t move_count() const { return nodes_.size() - 1; }
  const Move& move(NodeId node) const { return nodes_[node].move; }
  NodeId parent(NodeId node) const { return nodes_[node].parent; }
  NodeId first_child(NodeId node) const { return nodes_[node].first_child; }
  NodeId next_sibling(NodeId node) const { return nodes_[node].next_sibling; }

  /// The next node in pre-order: a move, all that follows it, then its alternatives. The walk stays below `top`.
  NodeId next(NodeId node, NodeId top = kRoot) const {
    if (first_child(node) != kNoNode) return first_child(node);
    while (node != top && next_sibling(node) == kNoNode) node = parent(node);
    return node == top ? kNoNode : next_sibling(node);
  }

  std::vector<Move> main_line() const {
    std::vector<Move> moves;
    for (NodeId node = first_child(kRoot); node != kNoNode; node = first_child(node)) moves.push_back(move(node));
    return moves;
  }

  bool is_annotated(NodeId node) const { return nodes_[node].annotation != 0; }
  const Annotation& annotation(NodeId node) const {
    static const Annotation none;
    return is_annotated(node) ? annotations_[nodes_[node].annotation - 1] : none;
  }
  /// The reference lasts until another node is annotated.
  Annotation& annotate(NodeId node) {
    if (!is_annotated(node)) {
      annotations_.emplace_back();
      nodes_[node].annotation = std::int32_t(annotations_.size());
    }
    return annotations_[nodes_[node].annotation - 1];
  }

 private:
  static constexpr std::size_t kUsualSize = 160;

  /// A move and its links.
  struct Node {
    Node(const Move& played, NodeId above) : move(played), parent(above) {}

    Move move;
    NodeId parent;
    NodeId first_child = kNoNode;
    NodeId last_child = kNoNode;
    NodeId next_sibling = kNoNode;
    std::int32_t annotation = 0;  // from 1
  };

  std::vector<Node> nodes_;
  std::vector<Annotation> annotations_;
};

}  // namespace chuhe
