#pragma once

#include <map>
#include <memory>

#include "common/protocol/trace.h"
#include "treeview/any_position.h"
#include "treeview/record/tt_entry.h"
#include "treeview/schema.h"

namespace chuhe::treeview {

namespace trace = protocol::trace;

/// A node as it is stored. Of the fields of `trace::Node`, a probed node has only `level`, `move` and `best`.
struct StoredNode : trace::Node {
  /// Where the node comes from.
  enum class Origin : std::uint8_t {
    Search,  ///< the whole of a traced search, above its passes over the root
    Traced,
    Skipped,  ///< a move that was not searched; it has no id, and `ending` is the rule
    Probed,
  };

  Origin origin = Origin::Traced;
  Id id = 0;
  std::int64_t rows_below = 0;
  std::int64_t nodes = 0;  ///< in its subtree, as the engine counts them
  TtEntry entry;
  Id transposition = 0;  ///< the probed node of the same position that has the children

  bool has_children() const { return rows_below > 0 || !skipped.empty() || transposition != 0; }
  /// The lowest number in its subtree.
  Id first() const { return id - rows_below; }
  bool holds(Id other) const { return other <= id && other >= first(); }
  bool is(trace::Role wanted) const { return origin == Origin::Traced && role == wanted; }
  /// The iteration's depth, if this is a pass over the root moves.
  int iteration() const { return depth + reduction; }
};

/// A node with its position.
struct TreeNode : StoredNode {
  AnyPosition position;
  std::string name;       ///< of the move, in the tree's notation
  std::string best_name;  ///< likewise
};

/// A recorded search. It reads only what is asked for. Like its database, it remembers the first fault, so that one
/// check of `status` serves a whole command.
class Tree {
 public:
  static Result<std::unique_ptr<Tree>> open(const std::string& path, Notation notation);
  Tree(store::Database database, SearchFacts facts, const AnyPosition& root, Notation notation);

  const SearchFacts& facts() const { return facts_; }
  Notation notation() const { return notation_; }
  const TreeNode& top() const { return top_; }
  /// In the order in which they were tried, with the skipped moves among them.
  std::vector<TreeNode> children(const TreeNode& parent);
  /// From the top down to a node. Empty if there is none of this number.
  std::vector<TreeNode> path_to(Id id);
  /// Makes `path_to` quick. Without this it reads all children of every node on the way, which lie all over the file
  /// and may each need the disk.
  void index_large_nodes();
  /// For a TT cutoff, the earlier search that stored the entry: the last one of that position with that score.
  std::optional<TreeNode> source_of_tt_entry(const TreeNode& node);
  /// The number of the first node of two traces that differs, or that only one of them has.
  Id first_difference(Tree& other);

  store::Database& database() { return database_; }
  Result<> status() const { return fault_ ? Result<>(fail(*fault_)) : database_.status(); }

 private:
  std::optional<StoredNode> read(Id id);
  std::optional<StoredNode> decode(const store::Statement& row);
  std::vector<StoredNode> stored_children(const StoredNode& parent);
  std::optional<StoredNode> child_toward(const StoredNode& parent, Id id);
  std::optional<TreeNode> with_position(StoredNode&& node, const AnyPosition& before);
  std::nullopt_t damaged(Id id, std::string_view what);

  store::Database database_;
  SearchFacts facts_;
  Notation notation_;
  store::Statement select_;
  std::optional<Error> fault_;
  TreeNode top_;
  std::map<Id, std::vector<Id>> children_of_large_;
};

}  // namespace chuhe::treeview
