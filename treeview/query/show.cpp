#include "common/cli/table.h"
#include "common/core/strings.h"
#include "treeview/query/describe.h"
#include "treeview/query/reports.h"

namespace chuhe::treeview {

Result<std::string> show(Tree& tree, const TreeNode& from, const SubtreeLimits& limits) {
  const store::Snapshot snapshot(tree.database());
  std::vector<std::vector<std::string>> rows{
      {tr("move"), "", tr("kind"), tr("window"), tr("static"), tr("nodes"), tr("node"), tr("notes")}};
  const Result<> walked =
      walk(tree, from, limits, [&](const TreeNode& node, const TreeNode* /*parent*/, int level) -> Result<> {
        if (rows.size() > kMaxRowsShown)
          return fail("that is over {} rows: lower --levels, raise --min-nodes, or use export",
                      with_commas(kMaxRowsShown));
        const NodeSummary row = summarize(node);
        const bool stored = node.id != 0;
        rows.push_back({fmt::format("{}{} {}", std::string(2 * level, ' '), row.title, row.label),
                        node.move == node.name ? "" : node.move,
                        row.kind == ScoreKind::None ? "" : std::string(to_string(row.kind)), row.window, row.evaluation,
                        stored ? with_commas(node.nodes) : "", stored ? fmt::format("#{}", node.id) : "", row.notes});
        return {};
      });
  std::string where = location_text(tree.path_to(from.id));
  where[0] = to_upper(where[0]);
  return walked.map([&] {
    return fmt::format("{}\n{}: {}\n\n{}", describe_search(tree), where, from.position.fen(),
                       cli::to_table(rows, "llllrrrl"));
  });
}

}  // namespace chuhe::treeview
