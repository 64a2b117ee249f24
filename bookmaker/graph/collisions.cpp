#include "bookmaker/graph/collisions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace chuhe::bookmaker {
namespace {

/// The probability that a position matches a given row by chance. It has two keys, and about one in six of other
/// positions' moves is legal in it.
constexpr double kMatchChance = 2.0 / 0x1p32 / 6;

/// Where a gap starts, with the likeliest places last.
enum class GapOrigin : std::uint8_t {
  OutOfBook,  ///< after another gap
  Answered,   ///< the line is known to go on in another way
  DeadEnd,    ///< a book move leads here, so some game went on from here
};
constexpr std::size_t kGapOrigins = 3;

/// Gap crossings are grouped by their origin and its side to move. Those under the greater key form one more group.
constexpr std::size_t kGreaterKeyGroup = 2 * kGapOrigins;
/// A book's keys are mostly small, so only this share of collisions is with a position's greater key.
constexpr double kGreaterKeyShare = 1.0 / 3;

/// Weighs the evidence for each match of a walk, and rejects the likely collisions.
class CollisionFilter {
 public:
  CollisionFilter(std::span<const WalkNode> nodes, std::span<const KeyMatch> matches, std::size_t rows)
      : nodes_(nodes), matches_(matches), rows_(rows), evidence_(nodes.size()), is_real_(matches.size(), true) {}

  std::vector<bool> run() {
    gather_evidence();
    settle_shared_rows();
    reject_what_chance_explains();
    for (std::size_t i = 0; i < matches_.size(); ++i)
      is_real_[i] = is_real_[i] && !evidence_[matches_[i].node].rejected;
    return std::move(is_real_);
  }

 private:
  /// What the rest of the walk says about a node.
  struct Evidence {
    std::uint32_t size = 0;  // the nodes of its subtree that are in the book
    bool mirrored = false;   // that of the nearest node in the book: itself or an ancestor
    bool has_side = false;   // there is such a node
    bool flips = false;      // its orientation differs from that of the nearest ancestor in the book
    bool proved = false;     // by what follows it
    bool odd_ply = false;
    bool answered = false;  // one of its children is proved
    bool doubted = false;   // it lies beyond a gap that nothing proves
    bool rejected = false;
  };

  bool is_doubtful_crossing(std::size_t node) const {
    return nodes_[node].across_gap && nodes_[node].in_book && !evidence_[node].proved;
  }

  GapOrigin origin_at(std::size_t node) const {
    if (nodes_[node].gaps > 0) return GapOrigin::OutOfBook;
    return nodes_[node].in_book || evidence_[node].answered ? GapOrigin::Answered : GapOrigin::DeadEnd;
  }

  std::size_t group_from(std::size_t node) const {
    return 2 * std::size_t(origin_at(node)) + int(evidence_[node].odd_ply);
  }
  std::size_t group_of(std::size_t crossing) const {
    return nodes_[crossing].under_greater_key ? kGreaterKeyGroup : group_from(nodes_[crossing].parent);
  }

  void gather_evidence() {
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      const Evidence parent = evidence_[nodes_[node].parent];
      Evidence& evidence = evidence_[node];
      evidence.has_side = nodes_[node].in_book || parent.has_side;
      evidence.mirrored = nodes_[node].in_book ? nodes_[node].mirrored : parent.mirrored;
      evidence.flips = parent.has_side && evidence.mirrored != parent.mirrored;
      evidence.odd_ply = node > 0 && !parent.odd_ply;
      evidence.proved = nodes_[node].transposed;
      evidence.size = nodes_[node].in_book ? 1 : 0;
    }
    for (std::size_t node = nodes_.size() - 1; node > 0; --node) {
      Evidence& parent = evidence_[nodes_[node].parent];
      parent.size += evidence_[node].size;
      parent.proved |= evidence_[node].proved || evidence_[node].flips;
      parent.answered |= evidence_[node].proved;
    }
    for (std::size_t node = 1; node < nodes_.size(); ++node)
      evidence_[node].doubted = evidence_[nodes_[node].parent].doubted || is_doubtful_crossing(node);
  }

  /// Of two matches of a row, the true one leads at least as far as the other.
  auto strength(const KeyMatch& match) const {
    const Evidence& next = evidence_[match.next];
    const bool proved = match.transposes || (match.next != 0 && (next.proved || next.flips));
    const WalkNode& node = nodes_[match.node];
    return std::tuple(proved, proved || match.next == 0 ? 0 : next.size, !evidence_[match.node].doubted,
                      !proved && node.across_gap ? int(origin_at(node.parent)) : int(kGapOrigins));
  }

  void settle_shared_rows() {
    constexpr std::uint32_t kNone = UINT32_MAX;
    std::vector<std::uint32_t> strongest(rows_, kNone);
    for (std::uint32_t i = 0; i < matches_.size(); ++i)
      if (std::uint32_t& best = strongest[matches_[i].row];
          best == kNone || strength(matches_[i]) > strength(matches_[best]))
        best = i;
    std::vector<bool> has_row(nodes_.size());
    for (std::size_t i = 0; i < matches_.size(); ++i) {
      const KeyMatch& match = matches_[i];
      is_real_[i] = match.repeated || strength(match) == strength(matches_[strongest[match.row]]);
      if (is_real_[i])
        has_row[match.node] = true;
      else if (match.next != 0)
        evidence_[match.next].rejected = true;
    }
    for (std::size_t node = 1; node < nodes_.size(); ++node)
      evidence_[node].rejected |= nodes_[node].across_gap && nodes_[node].in_book && !has_row[node];
    pass_rejections_on();
  }

  /// The crossings that nothing proves are judged together, group by group. They stand if
  /// there are clearly more than twice as many as chance would give, so that each is more likely true than false.
  void reject_what_chance_explains() {
    std::vector<bool> taken(rows_);
    for (std::size_t i = 0; i < matches_.size(); ++i)
      if (is_real_[i] && !evidence_[matches_[i].node].doubted) taken[matches_[i].row] = true;
    const double chance = kMatchChance * double(std::count(taken.begin(), taken.end(), false));

    std::array<double, kGreaterKeyGroup + 1> expected{};
    std::array<double, kGreaterKeyGroup + 1> found{};
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      if (evidence_[node].rejected) continue;
      expected[group_from(node)] += chance * nodes_[node].tries * (1 - kGreaterKeyShare);
      expected[kGreaterKeyGroup] += chance * nodes_[node].tries * kGreaterKeyShare;
      if (is_doubtful_crossing(node)) ++found[group_of(node)];
    }
    for (std::size_t node = 1; node < nodes_.size(); ++node) {
      const std::size_t group = group_of(node);
      if (is_doubtful_crossing(node) && found[group] <= 2 * expected[group] + 3 * std::sqrt(expected[group]))
        evidence_[node].rejected = true;
    }
    pass_rejections_on();
  }

  void pass_rejections_on() {
    for (std::size_t node = 1; node < nodes_.size(); ++node)
      evidence_[node].rejected |= evidence_[nodes_[node].parent].rejected;
  }

  std::span<const WalkNode> nodes_;
  std::span<const KeyMatch> matches_;
  std::size_t rows_;
  std::vector<Evidence> evidence_;
  std::vector<bool> is_real_;
};

}  // namespace

std::vector<bool> find_real_matches(std::span<const WalkNode> nodes, std::span<const KeyMatch> matches,
                                    std::size_t rows) {
  return matches.empty() ? std::vector<bool>() : CollisionFilter(nodes, matches, rows).run();
}

}  // namespace chuhe::bookmaker
