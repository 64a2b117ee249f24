#include "bookmaker/sightings.h"

#include <algorithm>

#include "bookmaker/filing.h"
#include "common/record/filter.h"

namespace chuhe::bookmaker {
namespace {

Fate fate_of(Outcome outcome, Color mover) {
  if (outcome == Outcome::Ongoing) return Fate::Unknown;
  return outcome == Outcome::Draw ? Fate::Draw : outcome == win_for(mover) ? Fate::Win : Fate::Loss;
}

/// Marked `?` or `??`.
bool is_mistake(const Annotation& annotation) {
  return std::ranges::any_of(annotation.glyphs, [](std::uint8_t glyph) { return glyph == 2 || glyph == 4; });
}

/// Keeps the earliest sighting of each move, and of equally early ones that of the main line.
void drop_repeats(std::vector<Sighting>& sightings) {
  // Few games have any, and a small filter tells so more quickly than sorting does.
  std::array<std::uint64_t, 256> marks{};
  const bool suspect = std::ranges::any_of(sightings, [&](const Sighting& seen) {
    const std::uint64_t bit = std::uint64_t(1) << (seen.key % 64);
    std::uint64_t& word = marks[seen.key / 64 % marks.size()];
    return (std::exchange(word, word | bit) & bit) != 0;
  });
  if (!suspect) return;
  std::ranges::stable_sort(sightings, &Sighting::before);
  sightings.erase(std::ranges::unique(sightings, &Sighting::same_move).begin(), sightings.end());
}

}  // namespace

template <Game G>
std::vector<Sighting> sightings_of(const Record<G>& record, const Scope& scope) {
  struct Branch {
    NodeId first;
    int ply;
    Filer<G> filer;
  };
  const auto& tree = record.tree;
  std::vector<Sighting> sightings;
  sightings.reserve(std::min<std::size_t>(tree.move_count(), scope.max_ply));
  std::vector<Branch> branches = {{tree.first_child(kRoot), 1, Filer<G>(to_diagram(record.start).value())}};
  for (bool main_line = true; !branches.empty(); main_line = false) {
    auto [node, ply, filer] = branches.back();
    branches.pop_back();
    for (; node != kNoNode && ply <= scope.max_ply; node = tree.first_child(node), ply = std::min(ply + 1, kLastPly)) {
      if (scope.variations && tree.next_sibling(node) != kNoNode)
        branches.push_back({tree.next_sibling(node), ply, filer});
      if (main_line || !is_mistake(tree.annotation(node))) {
        const Filing filing = filer.file(tree.move(node));
        const Fate fate = main_line ? fate_of(record.result, filer.side_to_move()) : Fate::Unknown;
        sightings.push_back({filing.key, filing.obk_key, filing.move, std::uint16_t(ply), std::uint16_t(fate),
                             std::uint16_t(filer.side_to_move()), filing.symmetric, filing.turned});
      }
      filer.play(tree.move(node));
    }
  }
  if (!scope.repeats) drop_repeats(sightings);
  return sightings;
}

std::uint64_t game_print(const AnyRecord& record, const Scope& scope) {
  std::uint64_t print = fingerprint(record);
  if (scope.variations)
    std::visit(
        [&](const auto& game) {
          for (NodeId node = game.tree.next(kRoot); node != kNoNode; node = game.tree.next(node))
            print =
                mix_bits(print + (game.tree.move(node).bits() << 2 | int(game.tree.first_child(node) == kNoNode) << 1 |
                                  int(game.tree.next_sibling(node) == kNoNode)));
        },
        record);
  return print;
}

template std::vector<Sighting> sightings_of(const Record<Xiangqi>&, const Scope&);
template std::vector<Sighting> sightings_of(const Record<Chess>&, const Scope&);

}  // namespace chuhe::bookmaker
