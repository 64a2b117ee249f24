#include "common/cli/table.h"
#include "common/core/strings.h"
#include "treeview/query/reports.h"
#include "treeview/query/words.h"

namespace chuhe::treeview {

Result<std::string> show(Tree& tree, const Spot& from, const Extent& extent) {
  std::vector<std::vector<std::string>> rows{{"move", "", "kind", "window", "static", "nodes", "node", "notes"}};
  const Result<> walked =
      walk(tree, from, extent, [&](const Spot& spot, const Spot* /*parent*/, int level) -> Result<> {
        if (rows.size() > kMostRowsShown)
          return fail("that is over {} rows: lower --levels, raise --min-nodes, or use export",
                      grouped(kMostRowsShown));
        const Summary row = summarize(spot);
        const bool stored = spot.id != 0;
        rows.push_back({fmt::format("{}{} {}", std::string(2 * level, ' '), row.title, row.label),
                        spot.move == spot.name ? "" : spot.move,
                        row.kind == Kind::None ? "" : std::string(to_string(row.kind)), row.window, row.evaluation,
                        stored ? grouped(spot.nodes) : "", stored ? fmt::format("#{}", spot.id) : "", row.notes});
        return {};
      });
  std::string place = place_text(tree.path_to(from.id));
  place[0] = to_upper(place[0]);
  return walked.map([&] {
    return fmt::format("{}\n{}: {}\n\n{}", tell_search(tree), place, from.place.fen(), cli::to_table(rows, "llllrrrl"));
  });
}

}  // namespace chuhe::treeview
