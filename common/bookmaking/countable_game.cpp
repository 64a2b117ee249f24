#include "common/bookmaking/countable_game.h"

#include <algorithm>

#include "common/bookmaking/canonical_key.h"
#include "common/record/filter.h"

namespace chuhe::book {
namespace {

MoverResult result_for_mover(Outcome outcome, Color mover) {
  if (outcome == Outcome::Ongoing) return MoverResult::Unknown;
  return outcome == Outcome::Draw    ? MoverResult::Draw
         : outcome == win_for(mover) ? MoverResult::Win
                                     : MoverResult::Loss;
}

/// Marked `?` or `??`.
bool is_mistake(const Annotation& annotation) {
  return std::ranges::any_of(annotation.glyphs, [](std::uint8_t glyph) { return glyph == 2 || glyph == 4; });
}

/// Keeps the earliest occurrence of each move. At equal plies, the main line's wins.
void drop_repeats(std::vector<MoveOccurrence>& occurrences) {
  // Few games repeat a position, and a small Bloom filter shows that faster than sorting does.
  std::array<std::uint64_t, 256> marks{};
  const bool suspect = std::ranges::any_of(occurrences, [&](const MoveOccurrence& occurrence) {
    const std::uint64_t bit = std::uint64_t(1) << (occurrence.key % 64);
    std::uint64_t& word = marks[occurrence.key / 64 % marks.size()];
    return (std::exchange(word, word | bit) & bit) != 0;
  });
  if (!suspect) return;
  std::ranges::stable_sort(occurrences, &MoveOccurrence::before);
  occurrences.erase(std::ranges::unique(occurrences, &MoveOccurrence::same_move).begin(), occurrences.end());
}

template <Game G>
std::vector<MoveOccurrence> occurrences_of(const Record<G>& record, const Diagram<G>& start,
                                           const CountingScope& scope) {
  /// A line that is still to be followed.
  struct Branch {
    NodeId first;
    int ply;
    KeyTracker<G> tracker;
  };
  const auto& tree = record.tree;
  std::vector<MoveOccurrence> occurrences;
  occurrences.reserve(std::min<std::size_t>(tree.move_count(), scope.max_ply));
  std::vector<Branch> branches = {{tree.first_child(kRoot), 1, KeyTracker<G>(start)}};
  for (bool main_line = true; !branches.empty(); main_line = false) {
    auto [node, ply, tracker] = branches.back();
    branches.pop_back();
    for (; node != kNoNode && ply <= scope.max_ply; node = tree.first_child(node), ply = std::min(ply + 1, kLastPly)) {
      if (scope.variations && tree.next_sibling(node) != kNoNode)
        branches.push_back({tree.next_sibling(node), ply, tracker});
      if (main_line || !is_mistake(tree.annotation(node))) {
        const CanonicalMove canonical = tracker.canonical(tree.move(node));
        const MoverResult result =
            main_line ? result_for_mover(record.result, tracker.side_to_move()) : MoverResult::Unknown;
        occurrences.push_back({canonical.key, canonical.obk_key, canonical.move, std::uint16_t(ply),
                               std::uint16_t(result), std::uint16_t(tracker.side_to_move()), canonical.symmetric,
                               canonical.is_mirrored});
      }
      tracker.play(tree.move(node));
    }
  }
  if (!scope.repeats) drop_repeats(occurrences);
  return occurrences;
}

std::uint64_t game_hash(const AnyRecord& record, const CountingScope& scope) {
  std::uint64_t hash = fingerprint(record);
  if (!scope.variations) return hash;
  const auto mix_tree = [&](const auto& game) {
    const auto& tree = game.tree;
    for (NodeId node = tree.next(kRoot); node != kNoNode; node = tree.next(node)) {
      const int is_leaf = int(tree.first_child(node) == kNoNode);
      const int is_last_sibling = int(tree.next_sibling(node) == kNoNode);
      hash = mix_bits(hash + (tree.move(node).bits() << 2 | is_leaf << 1 | is_last_sibling));
    }
  };
  std::visit(mix_tree, record);
  return hash;
}

}  // namespace

Result<CountableGame> to_countable(const AnyRecord& record, const CountingScope& scope) {
  const auto reduce = [&]<Game G>(const Record<G>& game) {
    return to_diagram(game.start).map([&](const Diagram<G>& start) {
      return CountableGame{game_hash(record, scope), game.result, occurrences_of<G>(game, start, scope)};
    });
  };
  return std::visit(reduce, record);
}

}  // namespace chuhe::book
