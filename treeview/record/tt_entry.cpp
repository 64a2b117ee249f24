#include "treeview/record/tt_entry.h"

#include "common/core/strings.h"

namespace chuhe::treeview {

ScoreKind TtEntry::kind() const {
  if (upper.depth != lower.depth) return upper.depth > lower.depth ? ScoreKind::Beta : ScoreKind::Alpha;
  return lower.depth > 0 ? ScoreKind::Pv : lower.depth == 0 ? ScoreKind::Leaf : ScoreKind::None;
}

std::string TtEntry::label() const {
  if (kind() == ScoreKind::None) return "";
  if (kind() == ScoreKind::Beta) return fmt::format("{}：≥{}", upper.depth, -upper.score);
  if (kind() == ScoreKind::Alpha) return fmt::format("{}：≤{}", lower.depth, -lower.score);
  if (lower.score >= upper.score) return fmt::format("{}：＝{}", lower.depth, -lower.score);
  return fmt::format("{}：[{},{}]", lower.depth, -upper.score, -lower.score);
}

std::pair<int, int> TtEntry::order() const {
  const bool is_range = lower.depth == upper.depth && lower.score < upper.score;
  return {2 * int(kind()) + int(is_range), kind() == ScoreKind::Beta ? upper.score : lower.score};
}

std::optional<TtEntry> parse_pophash(std::string_view line) {
  constexpr int kLargest = 1'000'000'000;
  const std::vector<std::string_view> words = split_words(line);
  if (words.empty() || words[0] != "pophash") return std::nullopt;
  TtEntry entry;
  for (std::size_t i = 1; i + 1 < words.size(); ++i) {
    if (words[i] == "bestmove") entry.best = to_lower(words[i + 1]);
    if ((words[i] != "lowerbound" && words[i] != "upperbound") || i + 3 >= words.size() || words[i + 2] != "depth")
      continue;
    const auto score = parse_integer(words[i + 1], -kLargest, kLargest);
    const auto depth = parse_integer(words[i + 3], -kLargest, kLargest);
    // Some engines use negative depths in their quiescence search.
    TtEntry::Bound& bound = words[i] == "lowerbound" ? entry.lower : entry.upper;
    if (score && depth) bound = {int(*score), *depth > 0 ? int(*depth) : 0};
  }
  return entry;
}

}  // namespace chuhe::treeview
