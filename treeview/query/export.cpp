#include "treeview/query/export.h"

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/record/writer.h"
#include "treeview/query/describe.h"
#include "treeview/server/json.h"

namespace chuhe::treeview {
namespace {

/// For a quoted string. Graphviz reads entities in those too.
std::string dot_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c;
    if (c == '&') escaped += "amp;";
  }
  return escaped;
}

Result<> write_dot(Tree& tree, const TreeNode& from, const SubtreeLimits& limits, const TextSink& write) {
  constexpr std::string_view kFills[] = {"#cdebd3", "#f8d9c4", "#d9e5f5", "#f1eee6", "#ffffff"};  // by kind
  const auto write_node = [&, last_at_level = std::vector<std::int64_t>(), count = std::int64_t(0)](
                              const TreeNode& node, const TreeNode* /*parent*/, int level) mutable {
    last_at_level.resize(level);
    last_at_level.push_back(++count);
    const NodeSummary row = summarize(node);
    const std::string size = node.id != 0 ? fmt::format("#{}, size {}", node.id, with_commas(node.nodes)) : "";
    std::string label = dot_escaped(trim(row.title + ' ' + row.label));
    for (const std::string& more : {row.notes, size})
      if (!more.empty()) label += "\\n" + dot_escaped(more);
    return write(fmt::format("  n{} [label=\"{}\", fillcolor=\"{}\"];\n{}", count, label, kFills[int(row.kind)],
                             level > 0 ? fmt::format("  n{} -> n{};\n", last_at_level[level - 1], count) : ""));
  };
  return write(fmt::format("digraph search {{\n  graph [rankdir=LR, labelloc=t, label=\"{}\"];\n"
                           "  node [shape=box, style=\"rounded,filled\", fontname=\"sans-serif\"];\n",
                           dot_escaped(describe_search(tree))))
      .and_then([&] { return walk(tree, from, limits, write_node); })
      .and_then([&] { return write("}\n"); });
}

Result<> write_json(Tree& tree, const TreeNode& from, const SubtreeLimits& limits, const TextSink& write) {
  const auto write_node = [&](const TreeNode& node, const TreeNode* parent, int level) {
    return write((level > 0 ? ",\n" : "") + node_json(node, parent));
  };
  return write(fmt::format("{{\"version\":{},\"search\":{},\"nodes\":[\n", kJsonVersion, search_json(tree)))
      .and_then([&] { return walk(tree, from, limits, write_node); })
      .and_then([&] { return write("\n]}\n"); });
}

template <Game G>
Result<> add_variations(Tree& tree, const TreeNode& parent, SubtreeLimits limits, MoveTree<typename G::Move>& moves,
                        NodeId at) {
  if (limits.levels-- == 0) return {};
  for (const TreeNode& node : final_moves(tree, parent)) {
    if (node.nodes < limits.min_nodes && node.move != parent.best) continue;
    if (moves.move_count() >= kMaxTreeMoves)
      return fail("that is over {} moves: lower --levels, or raise --min-nodes", with_commas(kMaxTreeMoves));
    const NodeId added = moves.add(at, *parse_coordinates<G>(node.move));
    const NodeSummary row = summarize(node);
    add_comment(moves, added, trim(row.label + ' ' + row.notes));
    if (node.transposition != 0) continue;
    if (const Result<> below = add_variations<G>(tree, node, limits, moves, added); !below) return below;
  }
  return tree.status();
}

Result<> write_pgn(Tree& tree, const TreeNode& from, const SubtreeLimits& limits, const TextSink& write) {
  if (from.origin == StoredNode::Origin::Search && from.rows_below > 0)
    return fail("PGN can hold only one iteration, not the whole search");
  return from.position.visit([&]<Game G>(const Position<G>& pos) {
    Record<G> record;
    record.start = pos.setup();
    record.tags.set("Event", "Search tree");
    record.tags.set("Annotator", tree.facts().engine);
    add_comment(record.tree, kRoot, describe_search(tree));
    return add_variations<G>(tree, from, limits, record.tree, kRoot)
        .and_then([&] { return write_record(std::move(record), {.notation = tree.notation()}); })
        .and_then([&](const WrittenRecord& written) { return write(written.bytes); });
  });
}

}  // namespace

Result<ExportFormat> parse_export_format(std::string_view name) {
  const std::string word = to_lower(name);
  if (word == "dot" || word == "gv" || word == "graphviz") return ExportFormat::Dot;
  if (word == "json") return ExportFormat::Json;
  if (word == "pgn") return ExportFormat::Pgn;
  return fail("{} is not one of dot, json, pgn", in_quotes(name));
}

Result<> export_tree(Tree& tree, const TreeNode& from, const SubtreeLimits& limits, ExportFormat format,
                     const TextSink& write) {
  if (format == ExportFormat::Pgn) return write_pgn(tree, from, limits, write);
  return format == ExportFormat::Dot ? write_dot(tree, from, limits, write) : write_json(tree, from, limits, write);
}

}  // namespace chuhe::treeview
