#include "treeview/query/export.h"

#include <atomic>
#include <mutex>

#include "common/cli/ordered_work.h"
#include "common/core/strings.h"
#include "common/language/language.h"
#include "common/notation/coordinates.h"
#include "common/record/writer.h"
#include "treeview/query/describe.h"
#include "treeview/server/json.h"

namespace chuhe::treeview {
namespace {

constexpr Id kRowsPerPart = 8192;
/// Small enough for the processor's cache, and for the allocator to keep.
constexpr std::size_t kPieceBytes = 48 << 10;

/// What a file says does not depend on the user's language.
template <class Describe>
auto in_english(Describe describe) {
  const LanguageScope english(Language::English);
  return describe();
}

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

/// Adds a node's text to the output.
using NodeWriter = void (*)(std::string& text, const TreeNode& node, const TreeNode* parent);

/// Writes stretches of the walk on all threads, each of which reads the file by itself.
Result<> write_nodes(Tree& tree, const TreeNode& from, const SubtreeLimits& limits, unsigned threads,
                     NodeWriter write_node, const TextSink& write) {
  // The children of a transposition lie outside its own numbers.
  const auto parts = std::size_t(from.transposition != 0 ? 1 : from.rows_below / kRowsPerPart + 1);
  threads = unsigned(std::min<std::size_t>(threads, parts));
  std::vector<std::unique_ptr<Tree>> idle;
  while (idle.size() < threads) {
    Result<std::unique_ptr<Tree>> reader = Tree::open(tree.database().path(), tree.notation());
    if (!reader) return fail(reader.error());
    idle.push_back(std::move(*reader));
  }
  std::mutex idle_mutex;
  Result<> status;
  std::atomic<bool> failed = false;
  cli::run_in_order(parts, threads, [&](std::size_t index, const cli::StepSink& emit) {
    if (failed) return;
    SubtreeLimits stretch = limits;
    if (index > 0) stretch.part.first = from.first() + Id(index) * kRowsPerPart;
    if (index + 1 < parts) stretch.part.last = from.first() + Id(index + 1) * kRowsPerPart - 1;
    std::unique_lock lock(idle_mutex);
    std::unique_ptr<Tree> reader = std::move(idle.back());
    idle.pop_back();
    lock.unlock();

    std::string text;
    const auto flush = [&](const Result<>& walked) {
      const std::size_t bytes = text.size();
      emit({[&, walked, piece = std::exchange(text, {})] {
              if (status) status = walked ? write(piece) : walked;
              failed = !status;
            },
            bytes});
    };
    {
      const store::Snapshot snapshot(reader->database());
      flush(walk(*reader, from, stretch, [&](const TreeNode& node, const TreeNode* parent, int /*level*/) {
        if (text.empty()) text.reserve(2 * kPieceBytes);
        in_english([&] { write_node(text, node, parent); });
        if (text.size() >= kPieceBytes) flush({});
        return Result<>();
      }));
    }
    lock.lock();
    idle.push_back(std::move(reader));
  });
  return status;
}

void append_dot_node(std::string& text, const TreeNode& node, const TreeNode* parent) {
  constexpr std::string_view kFills[] = {"#cdebd3", "#f8d9c4", "#d9e5f5", "#f1eee6", "#ffffff"};  // by kind
  const NodeSummary row = summarize(node);
  const std::string name =
      node.id != 0 || parent == nullptr ? std::to_string(node.id) : fmt::format("{}_{}", parent->id, node.move);
  text.append("  n").append(name).append(" [label=\"").append(dot_escaped(trim(row.title + ' ' + row.label)));
  if (!row.notes.empty()) text.append("\\n").append(dot_escaped(row.notes));
  if (node.id != 0) text.append("\\n#").append(name).append(", size ").append(with_commas(node.nodes));
  text.append("\", fillcolor=\"").append(kFills[int(row.kind)]).append("\"];\n");
  if (parent != nullptr)
    text.append("  n").append(std::to_string(parent->id)).append(" -> n").append(name).append(";\n");
}

void append_listed_json_node(std::string& text, const TreeNode& node, const TreeNode* parent) {
  if (parent != nullptr) text += ",\n";
  append_node_json(text, node, parent);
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
    const NodeSummary row = in_english([&] { return summarize(node); });
    add_comment(moves, added, trim(row.label + ' ' + row.notes));
    if (node.transposition != 0) continue;
    if (const Result<> below = add_variations<G>(tree, node, limits, moves, added); !below) return below;
  }
  return tree.status();
}

Result<> write_pgn(Tree& tree, const TreeNode& from, const SubtreeLimits& limits, const TextSink& write) {
  if (from.origin == StoredNode::Origin::Search && from.rows_below > 0)
    return fail("PGN can hold only one iteration, not the whole search");
  const store::Snapshot snapshot(tree.database());
  return from.position.visit([&]<Game G>(const Position<G>& pos) {
    Record<G> record;
    record.start = pos.setup();
    record.tags.set("Event", "Search tree");
    record.tags.set("Annotator", tree.facts().engine);
    add_comment(record.tree, kRoot, in_english([&] { return describe_search(tree); }));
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
                     unsigned threads, const TextSink& write) {
  if (format == ExportFormat::Pgn) return write_pgn(tree, from, limits, write);
  const bool is_dot = format == ExportFormat::Dot;
  const auto head = [&] {
    if (!is_dot) return fmt::format("{{\"version\":{},\"search\":{},\"nodes\":[\n", kJsonVersion, search_json(tree));
    return fmt::format(
        "digraph search {{\n  graph [rankdir=LR, labelloc=t, label=\"{}\"];\n"
        "  node [shape=box, style=\"rounded,filled\", fontname=\"sans-serif\"];\n",
        dot_escaped(describe_search(tree)));
  };
  return write(in_english(head))
      .and_then([&] {
        return write_nodes(tree, from, limits, threads, is_dot ? append_dot_node : append_listed_json_node, write);
      })
      .and_then([&] { return write(is_dot ? "}\n" : "\n]}\n"); });
}

}  // namespace chuhe::treeview
