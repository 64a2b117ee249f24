#include "common/record/pgn/move_evidence.h"

#include <algorithm>

#include <fmt/core.h>

#include "common/core/strings.h"
#include "common/rules/names.h"

namespace chuhe {
namespace {

std::optional<Color> side_of_numerals(const PgnMove& move) {
  if (!move.is_chinese()) return std::nullopt;
  return move.spelling == PgnMove::Spelling::RedNumerals ? Color::Red : Color::Black;
}

/// How a text numbers its moves.
struct Numbering {
  int plies_per_number;
  int skipped;  ///< 1 where a game that Black starts has no move of Red's under its first number
};

/// Compares a tree's plies with its move numbers and numerals.
class MoveEvidence {
 public:
  MoveEvidence(const MoveTree<PgnMove>& tree, Color first)
      : tree_(tree), first_(first), plies_(tree.move_count() + 1, -1) {
    for (NodeId node = 1; node < end(); ++node) {
      plies_[node] = plies_[tree.parent(node)] + 1;
      if (const auto side = side_of_numerals(tree.move(node))) has_numerals_[int(*side)] = true;
    }
  }

  std::optional<EvidenceConflict> conflict(bool has_fen) const {
    std::optional<EvidenceConflict> found = number_conflict({2, int(first_)}, has_fen);
    // A game that Black starts may be numbered in pairs from its first move.
    if (found && first_ == Color::Black) {
      const std::optional<EvidenceConflict> other = number_conflict({2, 0}, has_fen);
      if (!other || other->node > found->node) found = other;
    }
    if (found && numbers_every_ply() && !number_conflict({1, 0}, has_fen)) found.reset();
    if (found && found->swaps_colours) return found;
    for (NodeId node = 1; has_both_numerals() && node < (found ? found->node : end()); ++node)
      if (const auto side = side_of_numerals(tree_.move(node)); side && side != mover(node))
        return EvidenceConflict{node,
                                tr("{} has {}'s numerals, but it is {}'s turn", in_quotes(tree_.move(node).text()),
                                   side_name<Xiangqi>(*side), side_name<Xiangqi>(mover(node)))};
    return found;
  }

 private:
  NodeId end() const { return NodeId(plies_.size()); }
  Color mover(NodeId node) const { return plies_[node] % 2 == 0 ? first_ : ~first_; }
  /// Numerals are evidence only in a game that has both kinds.
  bool has_both_numerals() const { return has_numerals_[0] && has_numerals_[1]; }

  /// Not so a list of Red's moves alone, which looks the same but for its numerals.
  bool numbers_every_ply() const {
    for (NodeId node = 1; node < end(); ++node)
      if (tree_.move(node).number == 0) return false;
    return !has_numerals_[0] || has_numerals_[1];
  }

  /// Whether a number without an ellipsis may stand before the second move of a pair: it does after an interruption.
  bool repeats_number(NodeId node) const {
    const NodeId parent = tree_.parent(node);
    return parent == kRoot || node != parent + 1 || tree_.is_annotated(parent) ||
           tree_.move(parent).number == tree_.move(node).number;
  }

  std::optional<EvidenceConflict> number_conflict(Numbering numbering, bool has_fen) const {
    std::optional<std::int64_t> first_number;
    for (NodeId node = 1; node < end(); ++node) {
      const PgnMove& move = tree_.move(node);
      if (move.number == 0) continue;
      const int ply = plies_[node] + numbering.skipped;
      const int passed = ply / numbering.plies_per_number;
      if (!first_number) first_number = has_fen ? std::int64_t(move.number) - passed : 1;
      const bool is_second = ply % numbering.plies_per_number == 1;
      const bool side_fits = move.after_ellipsis ? is_second : !is_second || repeats_number(node);
      const std::int64_t expected = *first_number + passed;
      if (move.number == expected && side_fits) continue;
      const std::string word = in_quotes(move.text());
      if (node == 1 && move.number != expected)
        return EvidenceConflict{node, tr("{} is numbered {}, but no position is given before it", word, move.number)};
      const bool numerals_fit = has_both_numerals() && side_of_numerals(move) == mover(node);
      const std::string number = fmt::format("{}{}", move.number, move.after_ellipsis ? "..." : "");
      return EvidenceConflict{
          node,
          is_second ? tr("{} is numbered {}, but it would be the second side's move {}", word, number, expected)
                    : tr("{} is numbered {}, but it would be the first side's move {}", word, number, expected),
          move.relative && plies_[node] > 0 && move.after_ellipsis != is_second && !numerals_fit};
    }
    return std::nullopt;
  }

  const MoveTree<PgnMove>& tree_;
  Color first_;
  std::vector<int> plies_;  // before each node's move
  bool has_numerals_[2] = {};
};

}  // namespace

bool sort_by_move_numbers(MoveTree<PgnMove>& tree) {
  std::vector<std::pair<std::uint32_t, NodeId>> order;
  for (NodeId node = 1; std::size_t(node) <= tree.move_count(); ++node) {
    const std::uint32_t number = tree.move(node).number;
    if (tree.parent(node) != node - 1 || (number == 0 && order.empty())) return false;
    order.emplace_back(number == 0 ? order.back().first : number, node);
  }
  std::ranges::sort(order);
  for (std::size_t i = 1; i < order.size(); ++i)
    if (order[i].first > order[i - 1].first + 1 || (i > 1 && order[i].first == order[i - 2].first)) return false;

  MoveTree<PgnMove> sorted;
  if (tree.is_annotated(kRoot)) sorted.annotate(kRoot) = std::move(tree.annotate(kRoot));
  NodeId last = kRoot;
  for (const auto& [number, node] : order) {
    last = sorted.add(last, tree.move(node));
    if (tree.is_annotated(node)) sorted.annotate(last) = std::move(tree.annotate(node));
  }
  tree = std::move(sorted);
  return true;
}

std::optional<Color> evident_first_side(const MoveTree<PgnMove>& tree, bool has_fen) {
  const NodeId first = tree.first_child(kRoot);
  if (first == kNoNode) return std::nullopt;
  const std::optional<Color> numerals = side_of_numerals(tree.move(first));
  if (tree.move(first).after_ellipsis) return Color::Black;
  const NodeId second = tree.first_child(first);
  // Many write digits for both sides.
  if (numerals == Color::Black && second != kNoNode && side_of_numerals(tree.move(second)) == Color::Red)
    return numerals;
  // Black's first move stands alone under its number.
  if (has_fen && second != kNoNode && tree.move(first).number != 0 &&
      tree.move(second).number == tree.move(first).number + 1 && numerals != Color::Red)
    if (const NodeId third = tree.first_child(second); third != kNoNode && tree.move(third).number == 0)
      return Color::Black;
  return numerals == Color::Red || (second == kNoNode && has_fen) ? numerals : std::nullopt;
}

std::optional<EvidenceConflict> find_conflict(const MoveTree<PgnMove>& tree, Color first, bool has_fen) {
  return MoveEvidence(tree, first).conflict(has_fen);
}

}  // namespace chuhe
