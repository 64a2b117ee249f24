#include "bookmaker/cli/scores/merge_scores.h"

#include "bookmaker/cli/commands.h"
#include "bookmaker/cli/scores/statistics_options.h"
#include "bookmaker/growth/scored_graph.h"
#include "common/cli/inputs.h"
#include "common/cli/output.h"
#include "common/core/strings.h"

namespace chuhe::bookmaker {
namespace {

template <Game G>
Result<int> merge_graphs(std::span<const std::string> paths, const std::string& output) {
  // All are checked first, so that a wrong name leaves no new file.
  for (const std::string& path : paths)
    if (const auto part = open_statistics_for<G>(path, store::Access::Read); !part) return fail(part.error());
  if (output != "-" && !cli::identify(output)) {
    const Result<> copied =
        check_statistics_name(output).and_then([&] { return StatisticsDatabase::copy(paths.front(), output); });
    if (!copied) return fail(copied.error());
  }
  const auto target = open_statistics_for<G>(output, store::Access::Write);
  if (!target) return fail(target.error());
  Result<ScoredGraph<G>> graph = ScoredGraph<G>::load(**target);
  if (!graph) return fail(graph.error());
  for (const std::string& path : paths) {
    const auto part = open_statistics_for<G>(path, store::Access::Read);
    if (!part) return fail(part.error());
    const Result<ScoredGraph<G>> theirs = ScoredGraph<G>::load(**part);
    if (!theirs) return fail(theirs.error());
    graph->merge(*theirs);
  }
  graph->back_up();
  return graph->save().map([&] {
    cli::print_message(describe_scores(output, graph->nodes().size()));
    return kExitDone;
  });
}

}  // namespace

Result<int> merge_scores(std::span<const std::string> paths, const std::string& output) {
  const Result<GameKind> game = open_statistics(paths.front(), store::Access::Read).map([](const auto& first) {
    return first->settings().value_or(StatisticsDatabase::Settings()).game;
  });
  if (!game) return fail(game.error());
  return with_game(*game, [&]<Game G>() { return merge_graphs<G>(paths, output); });
}

}  // namespace chuhe::bookmaker
