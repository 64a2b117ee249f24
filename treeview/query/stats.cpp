#include <array>

#include "common/cli/table.h"
#include "common/core/strings.h"
#include "treeview/query/describe.h"
#include "treeview/query/iterations.h"
#include "treeview/query/reports.h"

namespace chuhe::treeview {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string ratio(std::int64_t part, std::int64_t whole) {
  return whole > 0 ? fmt::format("{:.2f}", double(part) / double(whole)) : "";
}

std::string percent(std::int64_t part, std::int64_t whole) {
  return whole > 0 ? fmt::format("{:.1f}%", 100 * double(part) / double(whole)) : "";
}

std::string iteration_table(Tree& tree) {
  Rows rows{{tr("iteration"), tr("passes"), tr("nodes"), tr("growth"), tr("score"), tr("best")}};
  std::int64_t total = 0;
  for (const auto& [depth, iteration] : iterations_of(tree)) {
    rows.push_back({std::to_string(depth), std::to_string(iteration.passes), with_commas(iteration.nodes),
                    ratio(total + iteration.nodes, total), iteration.score, iteration.best});
    total += iteration.nodes;
  }
  return cli::to_table(rows, "rrrrrl");
}

std::string depth_table(store::Database& database) {
  Rows rows{{tr("depth"), tr("searches"), tr("with moves"), tr("branching"), tr("cutoffs"), tr("by the first move")}};
  store::Statement row = database.prepare(
      "SELECT * FROM (SELECT * FROM depths ORDER BY depth DESC) UNION ALL "
      "SELECT NULL, sum(searches), sum(expanded), sum(moves), sum(cutoffs), sum(first_cutoffs) FROM depths");
  while (row.step())
    rows.push_back({row.is_null(0) ? tr("all") : std::to_string(row.integer(0)), with_commas(row.integer(1)),
                    with_commas(row.integer(2)), ratio(row.integer(3), row.integer(2)), with_commas(row.integer(4)),
                    percent(row.integer(5), row.integer(4))});
  return cli::to_table(rows, "rrrrrr");
}

std::string rule_table(store::Database& database) {
  Rows rows{{tr("rule"), tr("depth"), tr("tries"), tr("successes"), tr("success rate"), tr("nodes spent")}};
  store::Statement row = database.prepare(
      "SELECT rule, depth, tries, successes, nodes FROM yields UNION ALL "
      "SELECT rule, NULL, sum(tries), sum(successes), NULL FROM yields GROUP BY rule HAVING count(*) > 1 "
      "ORDER BY 1, 2 NULLS LAST");
  for (std::string rule; row.step(); rule = row.text(0))
    rows.push_back({row.text(0) == rule ? "" : printable(row.text(0)),
                    row.is_null(1) ? tr("all") : std::to_string(row.integer(1)), with_commas(row.integer(2)),
                    with_commas(row.integer(3)), percent(row.integer(3), row.integer(2)),
                    row.integer(4) > 0 ? with_commas(row.integer(4)) : ""});
  return cli::to_table(rows, "lrrrrr");
}

/// Counts the kinds of bound at each ply. A TT holds neither move order nor pruning, so no more can be said.
std::string probe_table(Tree& tree) {
  /// The probed nodes of one ply.
  struct PlyCounts {
    std::array<std::int64_t, int(ScoreKind::None) + 1> kinds{};
    std::int64_t expanded = 0;
  };
  std::vector<PlyCounts> plies;
  const Result<> walked =
      walk(tree, tree.top(), {trace::kDeepestLevel}, [&](const TreeNode& node, const TreeNode*, int level) {
        if (std::ssize(plies) <= level) plies.resize(level + 1);
        ++plies[level].kinds[int(node.entry.kind())];
        plies[level].expanded += int(node.rows_below > 0);
        return Result<>();
      });
  Rows rows{{tr("ply"), "pv", "beta", "alpha", "leaf", "none", tr("branching")}};
  for (std::size_t ply = 1; walked && ply < plies.size(); ++ply) {
    const auto& kinds = plies[ply].kinds;
    rows.push_back({std::to_string(ply)});
    for (const std::int64_t count : kinds) rows.back().push_back(with_commas(count));
    rows.back().push_back(ratio(kinds[int(ScoreKind::Pv)] + kinds[int(ScoreKind::Beta)] + kinds[int(ScoreKind::Alpha)],
                                plies[ply - 1].expanded));
  }
  return cli::to_table(rows, "rrrrrrr") + '\n' + tr("Cutoff rates and pruning statistics need a trace.") + '\n';
}

}  // namespace

std::map<int, Iteration> iterations_of(Tree& tree) {
  std::map<int, Iteration> iterations;
  int depth = 0;
  const std::vector<TreeNode> passes = tree.children(tree.top());
  for (const TreeNode& pass : passes) {
    if (pass.is(trace::Role::Root)) depth = pass.iteration();
    Iteration& iteration = iterations[depth];
    iteration.nodes += pass.nodes;
    iteration.passes += int(pass.is(trace::Role::Root));
    if (!names_best_move(pass, passes)) continue;
    iteration.best = move_text(pass.best_name, pass.best);
    iteration.score = score_text(pass.score);
  }
  return iterations;
}

Result<std::string> stats(Tree& tree) {
  const store::Snapshot snapshot(tree.database());
  std::string text = describe_search(tree) + '\n';
  if (const auto reported = tree.facts().reported_nodes)
    text += tr("The engine counted {} nodes.", with_commas(*reported)) + '\n';
  if (tree.facts().method == Method::Probe)
    text += '\n' + probe_table(tree);
  else
    text +=
        fmt::format("\n{}\n{}\n{}", iteration_table(tree), depth_table(tree.database()), rule_table(tree.database()));
  return tree.status().map([&] { return text; });
}

}  // namespace chuhe::treeview
