#include "common/cli/nearest.h"

#include <algorithm>
#include <vector>

#include "common/core/strings.h"

namespace chuhe::cli {
namespace {

std::string bare_name(std::string_view name) {
  return to_lower(name.substr(std::min(name.find_first_not_of('-'), name.size())));
}

/// The Damerau-Levenshtein distance, in its simple form that edits no letter twice.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i)
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] =
          std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  return cost.back().back();
}

}  // namespace

std::optional<std::string_view> nearest(std::string_view given, std::span<const std::string_view> names) {
  constexpr std::size_t kShortestPrefix = 3;
  const std::string wanted = bare_name(given);
  // One edit in three letters is still a slip.
  const std::size_t most_edits = std::min<std::size_t>(wanted.size() / 3, 3);
  std::optional<std::string_view> best;
  std::size_t least = most_edits + 2;
  for (const std::string_view name : names) {
    const std::string known = bare_name(name);
    std::size_t cost = edit_distance(wanted, known);
    if (cost > most_edits) {
      const bool shares_start = std::min(wanted.size(), known.size()) >= kShortestPrefix &&
                                (known.starts_with(wanted) || wanted.starts_with(known));
      if (!shares_start) continue;
      cost = most_edits + 1;
    }
    if (cost < least) {
      least = cost;
      best = name;
    }
  }
  return best;
}

std::string unknown_option(std::string_view given, std::span<const std::string_view> options) {
  const std::optional<std::string_view> meant = nearest(given, options);
  return meant ? tr("there is no option {}; did you mean {}?", in_quotes(given), *meant)
               : tr("there is no option {}", in_quotes(given));
}

}  // namespace chuhe::cli
