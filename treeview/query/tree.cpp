#include "treeview/query/tree.h"

#include <algorithm>

#include "common/core/strings.h"

namespace chuhe::treeview {
namespace {

using Origin = StoredNode::Origin;
using trace::Role;
using trace::Rule;

// A subtree is large if it has this many rows, and one such share of them all.
constexpr std::int64_t kLeastIndexedRows = 1000;
constexpr std::int64_t kIndexedShare = 5000;

/// Reads a row's columns in turn, and notes a value that is out of range.
class ColumnReader {
 public:
  explicit ColumnReader(const store::Statement& row) : row_(row) {}

  std::int64_t count() { return within(0, kLargestCount); }
  int number() { return int(within(-kLargestNumber, kLargestNumber)); }
  int small() { return int(within(-trace::kInfinite, trace::kInfinite)); }
  std::optional<int> optional_number() {
    const bool given = !row_.is_null(next_);
    const int value = number();
    return given ? std::optional(value) : std::nullopt;
  }
  Role role() { return Role(within(0, std::ssize(trace::kRoleNames) - 1)); }
  Rule rule() { return Rule(within(0, std::ssize(trace::kRuleNames) - 1)); }
  std::string_view text() { return row_.text(next_++); }
  TtEntry::Bound bound() { return {number(), optional_number().value_or(-1)}; }

  bool sound() const { return sound_; }

 private:
  static constexpr std::int64_t kLargestCount = std::int64_t(1) << 50;
  static constexpr std::int64_t kLargestNumber = std::numeric_limits<int>::max();

  std::int64_t within(std::int64_t low, std::int64_t high) {
    const std::int64_t value = row_.integer(next_++);
    sound_ &= value >= low && value <= high;
    return std::clamp(value, low, high);
  }

  const store::Statement& row_;
  int next_ = 0;
  bool sound_ = true;
};

StoredNode skipped_node(const trace::Skip& skip, int level) {
  StoredNode node;
  node.origin = Origin::Skipped;
  node.level = level;
  node.move = skip.move;
  node.number = skip.number;
  node.ending = skip.rule;
  node.measure = skip.measure;
  return node;
}

}  // namespace

Result<std::unique_ptr<Tree>> Tree::open(const std::string& path, Notation notation) {
  Result<store::Database> database = store::Database::open(path, schema(), store::Access::Read);
  if (!database) return fail(database.error());
  SearchFacts facts;
  if (auto row = database->prepare("SELECT method, engine, fen, go, best, reported_nodes, nodes FROM search");
      row.step())
    facts = {row.text(0) == to_string(Method::Probe) ? Method::Probe : Method::Trace,
             printable(row.text(1)),
             std::string(row.text(2)),
             printable(row.text(3)),
             printable(row.text(4)),
             row.optional_integer(5),
             row.integer(6)};
  if (const Result<> read = database->status(); !read) return fail(read.error());
  const Result<AnyPosition> root = AnyPosition::from_fen(facts.fen);
  if (!root) return fail("{}: the root position is damaged: {}", printable(path), root.error().message);
  auto tree = std::make_unique<Tree>(std::move(*database), std::move(facts), *root, notation);
  return tree->status().map([&] { return std::move(tree); });
}

Tree::Tree(store::Database database, SearchFacts facts, const AnyPosition& root, Notation notation)
    : database_(std::move(database)),
      facts_(std::move(facts)),
      notation_(notation),
      select_(database_.prepare(facts_.method == Method::Trace ? "SELECT * FROM nodes WHERE id = ?"
                                                               : "SELECT * FROM probes WHERE id = ?")),
      top_{{}, root} {
  StoredNode node;
  if (facts_.method == Method::Trace) {
    node.origin = Origin::Search;
    node.level = -1;
    node.rows_below = database_.query_integer("SELECT max(id) FROM nodes WHERE id BETWEEN 1 AND 1 << 50");
    node.id = node.rows_below + 1;
    node.nodes = facts_.nodes;
    node.best = facts_.best;
  } else {
    node = read(database_.query_integer("SELECT max(id) FROM probes")).value_or(node);
  }
  top_ = with_position(std::move(node), root).value_or(top_);
}

std::nullopt_t Tree::damaged(Id id, std::string_view what) {
  if (!fault_ && database_.status())
    fault_ = Error{tr("{}: node {} is damaged: {}", printable(database_.path()), id, what)};
  return std::nullopt;
}

std::optional<StoredNode> Tree::read(Id id) {
  std::optional<StoredNode> node = select_.bind(id).step() ? decode(select_) : damaged(id, tr("it is missing"));
  select_.reset();
  return node;
}

std::optional<StoredNode> Tree::decode(const store::Statement& row) {
  ColumnReader columns(row);
  StoredNode node;
  node.id = columns.count();
  node.rows_below = columns.count();
  node.nodes = columns.count();
  node.level = columns.small();
  node.move = columns.text();
  node.best = columns.text();
  if (facts_.method == Method::Probe) {
    node.origin = Origin::Probed;
    node.entry = {node.best, columns.bound(), columns.bound()};
    node.transposition = columns.count();
  } else {
    node.role = columns.role();
    node.number = columns.small();
    node.depth = columns.small();
    node.extension = columns.small();
    node.extended_by = columns.rule();
    node.reduction = columns.small();
    node.shortened = columns.small();
    node.alpha = columns.small();
    node.beta = columns.small();
    node.evaluation = columns.optional_number();
    node.score = columns.small();
    node.ending = columns.rule();
    node.measure = columns.number();
    node.last_quiet = columns.small();
    node.hash = columns.number();
    auto skips = trace::parse_skips(columns.text());
    if (!skips) return damaged(node.id, skips.error().message);
    node.skipped = std::move(*skips);
  }
  if (!columns.sound() || node.level < 0 || node.level > trace::kDeepestLevel)
    return damaged(node.id, tr("a value is out of range"));
  return node;
}

std::vector<StoredNode> Tree::stored_children(const StoredNode& parent) {
  std::vector<StoredNode> nodes;
  for (Id id = parent.id - 1; parent.holds(id);) {
    std::optional<StoredNode> child = read(id);
    if (child && (child->level != parent.level + 1 || !parent.holds(id - child->rows_below)))
      child = damaged(id, tr("it does not fit below its parent"));
    if (!child) break;
    id -= child->rows_below + 1;
    nodes.push_back(std::move(*child));
  }
  std::reverse(nodes.begin(), nodes.end());
  return nodes;
}

std::optional<TreeNode> Tree::with_position(StoredNode&& node, const AnyPosition& before) {
  const Result<AnyPosition> position = node.move.empty() ? before : before.after(node.move);
  if (!position) return damaged(node.id, position.error().message);
  if (!node.best.empty() && !position->allows(node.best)) return damaged(node.id, tr("its best move is illegal"));
  std::string name = node.move.empty() ? "" : before.write(node.move, notation_);
  std::string best_name = node.best.empty() ? "" : position->write(node.best, notation_);
  return TreeNode{std::move(node), *position, std::move(name), std::move(best_name)};
}

std::vector<TreeNode> Tree::children(const TreeNode& parent) {
  if (!parent.has_children()) return {};
  const std::optional<StoredNode> transposition = parent.transposition != 0 ? read(parent.transposition) : std::nullopt;
  std::vector<StoredNode> nodes = transposition ? stored_children(*transposition) : stored_children(parent);
  std::vector<TreeNode> all;
  all.reserve(nodes.size() + parent.skipped.size());
  const auto add = [&](StoredNode&& node) {
    if (std::optional<TreeNode> child = with_position(std::move(node), parent.position))
      all.push_back(std::move(*child));
  };
  auto skip = parent.skipped.begin();
  for (StoredNode& node : nodes) {
    for (; skip != parent.skipped.end() && node.is(Role::Move) && node.number > skip->number; ++skip)
      add(skipped_node(*skip, parent.level + 1));
    add(std::move(node));
  }
  for (; skip != parent.skipped.end(); ++skip) add(skipped_node(*skip, parent.level + 1));
  return all;
}

void Tree::index_large_nodes() {
  const store::Snapshot snapshot(database_);
  const std::int64_t large = std::max(kLeastIndexedRows, top_.rows_below / kIndexedShare);
  for (std::vector<StoredNode> pending{top_}; !pending.empty();) {
    const StoredNode parent = std::move(pending.back());
    pending.pop_back();
    std::vector<Id>& ids = children_of_large_[parent.id];
    for (StoredNode& child : stored_children(parent)) {
      ids.push_back(child.id);
      if (child.rows_below >= large) pending.push_back(std::move(child));
    }
  }
}

std::optional<StoredNode> Tree::child_toward(const StoredNode& parent, Id id) {
  if (const auto known = children_of_large_.find(parent.id); known != children_of_large_.end()) {
    const auto child = std::ranges::lower_bound(known->second, id);
    return child == known->second.end() ? std::nullopt : read(*child);
  }
  for (StoredNode& child : stored_children(parent))
    if (child.holds(id)) return std::move(child);
  return std::nullopt;
}

std::vector<TreeNode> Tree::path_to(Id id) {
  if (!top_.holds(id)) return {};
  std::vector<TreeNode> path{top_};
  while (path.back().id != id) {
    std::optional<StoredNode> above = child_toward(path.back(), id);
    std::optional<TreeNode> node =
        above && above->holds(id) ? with_position(std::move(*above), path.back().position) : std::nullopt;
    if (!node) return {};
    path.push_back(std::move(*node));
  }
  return path;
}

std::optional<TreeNode> Tree::source_of_tt_entry(const TreeNode& node) {
  if (node.origin != Origin::Traced || node.ending != Rule::TtCutoff) return std::nullopt;
  // A win's score depends on the ply at which the position is met. A shallow entry is soon overwritten, so its source
  // is near, and is found without the index.
  store::Statement earlier = database_.prepare(
      fmt::format("SELECT id FROM nodes WHERE id < ?1 AND hash = ?2 AND (score = ?3 OR min(abs(score), abs(?3)) >= ?4) "
                  "AND role != ?5 AND ending IN (?6, ?7, ?8) AND depth >= {} ORDER BY id DESC",
                  node.measure >= kIndexedDepth ? kIndexedDepth : 0));
  earlier.bind(node.id, node.hash, node.score, trace::kLeastWin, int(Role::Singular), int(Rule::None),
               int(Rule::Cutoff), int(Rule::ProbCut));
  while (earlier.step()) {
    const std::vector<TreeNode> path = path_to(earlier.integer(0));
    if (!path.empty() && path.back().position.key() == node.position.key() && path.back().depth >= node.measure)
      return path.back();
  }
  return std::nullopt;
}

Id Tree::first_difference(Tree& other) {
  constexpr std::string_view kAll = "SELECT * FROM nodes ORDER BY id";
  store::Statement ours = database_.prepare(kAll);
  store::Statement theirs = other.database_.prepare(kAll);
  Id id = 1;
  for (; ours.step() && theirs.step(); ++id) {
    std::optional<trace::Node> one = decode(ours);
    const std::optional<trace::Node> another = other.decode(theirs);
    if (!one || !another) break;
    one->hash = another->hash;  // engines may hash differently
    if (one != another) break;
  }
  return id;
}

}  // namespace chuhe::treeview
