#include "treeview/server/site.h"

#include <mutex>

#include "common/core/strings.h"
#include "common/record/pgn/move_words.h"
#include "treeview/query/walk.h"
#include "treeview/server/json.h"

namespace chuhe::embedded {
web::Assets treeview_assets();
}

namespace chuhe::treeview {
namespace {

constexpr std::size_t kMaxMovesAsked = 500;

Result<std::vector<TreeNode>> path_of(Tree& tree, const web::Request& request) {
  const Result<Id> id = parse_integer(request.parameter("id"), 1, tree.top().id);
  std::vector<TreeNode> path = id ? tree.path_to(*id) : std::vector<TreeNode>();
  if (path.empty()) return fail("there is no node {}", in_quotes(request.parameter("id")));
  return path;
}

/// The numbers of the nodes from the top down to this one, and its children.
Result<std::string> open_node(Tree& tree, const web::Request& request) {
  return path_of(tree, request).map([&](const std::vector<TreeNode>& path) {
    std::string ids;
    for (const TreeNode& node : path) ids += fmt::format("{}{}", ids.empty() ? "" : ",", node.id);
    std::string children;
    for (const TreeNode& child : tree.children(path.back()))
      append_node_json(children.append(children.empty() ? "" : ","), child, &path.back());
    return fmt::format(R"({{"path":[{}],"children":[{}]}})", ids, children);
  });
}

Result<std::string> find_source(Tree& tree, const web::Request& request) {
  return path_of(tree, request).and_then([&](const std::vector<TreeNode>& path) -> Result<std::string> {
    const std::optional<TreeNode> source = tree.source_of_tt_entry(path.back());
    if (!source) return fail("No earlier node of this search stored that entry.");
    return std::to_string(source->id);
  });
}

/// Explains a node, or with `move` a move that was pruned there.
Result<std::string> explain_row(Tree& tree, const web::Request& request) {
  return path_of(tree, request).and_then([&](const std::vector<TreeNode>& path) -> Result<std::string> {
    const TreeNode& node = path.back();
    const std::string_view move = request.parameter("move");
    if (move.empty() && path.size() > 1) return explanation_json(explain_child(tree, path[path.size() - 2], node));
    if (move.empty())
      return root_of(tree).map([&](const TreeNode& root) { return explanation_json(explain(tree, root, {})); });
    for (const TreeNode& child : tree.children(node))
      if (child.id == 0 && child.move == move) return explanation_json(explain_child(tree, node, child));
    return fail("node {} did not prune {}", node.id, in_quotes(move));
  });
}

/// A line starts at the given node with `from=node`, and else at the root of the iteration that the node belongs to.
Result<std::string> explain_line(Tree& tree, const web::Request& request) {
  const std::string_view words = request.parameter("moves");
  if (typed_move_words(words).size() > kMaxMovesAsked)
    return fail("the line is longer than the limit of {} moves", kMaxMovesAsked);
  const Result<TreeNode> root = path_of(tree, request).and_then([&](const std::vector<TreeNode>& path) {
    if (request.parameter("from") == "node" && path.size() > 1) return Result<TreeNode>(path.back());
    return path.size() > 1 && path[1].is(trace::Role::Root) ? path[1] : root_of(tree);
  });
  if (!root) return fail(root.error());
  return read_line(root->position, words).map([&](const auto& line) {
    return explanation_json(explain(tree, *root, line));
  });
}

}  // namespace

web::Site make_site(Tree& tree, Id start) {
  const auto mutex = std::make_shared<std::mutex>();
  tree.index_large_nodes();
  const auto route = [&](std::string path, auto answer) {
    return web::Route{web::Method::Get, std::move(path), [&tree, mutex, answer](const web::Request& request) {
                        const std::lock_guard lock(*mutex);
                        const store::Snapshot snapshot(tree.database());
                        Result<std::string> json = answer(tree, request);
                        if (const Result<> read = tree.status(); !read)
                          return web::error_response(500, read.error().message);
                        return json ? web::json_response(std::move(*json))
                                    : web::error_response(400, json.error().message);
                      }};
  };
  const auto overview = [start](Tree& shown, const web::Request&) -> Result<std::string> {
    std::string top;
    append_node_json(top, shown.top(), nullptr);
    return fmt::format(R"({{"search":{},"top":{},"start":{}}})", search_json(shown), top, start);
  };
  return {
      embedded::treeview_assets(),
      "/treeview/page/index.html",
      {web::words_route(embedded::treeview_assets()), route("/api/tree", overview), route("/api/why-row", explain_row),
       route("/api/node", open_node), route("/api/source", find_source), route("/api/why", explain_line)}};
}

}  // namespace chuhe::treeview
