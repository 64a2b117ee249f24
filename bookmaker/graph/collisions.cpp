#include "bookmaker/graph/collisions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace chuhe::bookmaker {
namespace {

/// That a position matches a given row by chance: it has two keys, and about one in six of others' moves is legal in
/// it.
constexpr double kMatchChance = 2.0 / 0x1p32 / 6;

/// Where a gap starts, with the likeliest places last.
enum class Bank : std::uint8_t {
  OutOfBook,  ///< after another gap
  Answered,   ///< the line is known to go on in another way
  DeadEnd,    ///< a book move leads here, so some game went on from here
};
constexpr std::size_t kBanks = 3;

/// Crossings are grouped by their bank and its side to move. The misfiled ones are a group of their own.
constexpr std::size_t kMisfiledGroup = 2 * kBanks;
/// Keys are mostly small, so a chance match is less often with the greater one.
constexpr double kMisfiledShare = 1.0 / 3;

class ClaimSifter {
 public:
  ClaimSifter(std::span<const WalkNode> nodes, std::span<const Claim> claims, std::size_t rows)
      : nodes_(nodes), claims_(claims), rows_(rows), facts_(nodes.size()), holds_(claims.size(), true) {}

  std::vector<bool> run() {
    gather_evidence();
    settle_shared_rows();
    reject_what_chance_explains();
    for (std::size_t i = 0; i < claims_.size(); ++i) holds_[i] = holds_[i] && !facts_[claims_[i].node].rejected;
    return std::move(holds_);
  }

 private:
  struct Facts {
    std::uint32_t size = 0;  // of the nodes in the book, from this one on
    bool mirrored = false;   // as the nearest node in the book is, from this one back
    bool has_side = false;   // there is such a node
    bool turns = false;      // it is filed the other way round than the last node in the book before it
    bool proved = false;     // by what follows it
    bool odd_ply = false;
    bool answered = false;
    bool doubted = false;  // it lies beyond a gap that nothing proves
    bool rejected = false;
  };

  bool is_doubtful_crossing(std::size_t node) const {
    return nodes_[node].across_gap && nodes_[node].in_book && !facts_[node].proved;
  }

  Bank bank_at(std::size_t node) const {
    if (nodes_[node].gaps > 0) return Bank::OutOfBook;
    return nodes_[node].in_book || facts_[node].answered ? Bank::Answered : Bank::DeadEnd;
  }

  std::size_t group_from(std::size_t node) const { return 2 * std::size_t(bank_at(node)) + int(facts_[node].odd_ply); }
  std::size_t group_of(std::size_t crossing) const {
    return nodes_[crossing].misfiled ? kMisfiledGroup : group_from(nodes_[crossing].parent);
  }

  void gather_evidence() {
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      const Facts parent = facts_[nodes_[node].parent];
      Facts& facts = facts_[node];
      facts.has_side = nodes_[node].in_book || parent.has_side;
      facts.mirrored = nodes_[node].in_book ? nodes_[node].mirrored : parent.mirrored;
      facts.turns = parent.has_side && facts.mirrored != parent.mirrored;
      facts.odd_ply = node > 0 && !parent.odd_ply;
      facts.proved = nodes_[node].transposed;
      facts.size = nodes_[node].in_book ? 1 : 0;
    }
    for (std::size_t node = nodes_.size() - 1; node > 0; --node) {
      Facts& parent = facts_[nodes_[node].parent];
      parent.size += facts_[node].size;
      parent.proved |= facts_[node].proved || facts_[node].turns;
      parent.answered |= facts_[node].proved;
    }
    for (std::size_t node = 1; node < nodes_.size(); ++node)
      facts_[node].doubted = facts_[nodes_[node].parent].doubted || is_doubtful_crossing(node);
  }

  /// Of two claims on a row, the true one leads at least as far as the other.
  auto strength(const Claim& claim) const {
    const Facts& next = facts_[claim.next];
    const bool proved = claim.transposes || (claim.next != 0 && (next.proved || next.turns));
    const WalkNode& node = nodes_[claim.node];
    return std::tuple(proved, proved || claim.next == 0 ? 0 : next.size, !facts_[claim.node].doubted,
                      !proved && node.across_gap ? int(bank_at(node.parent)) : int(kBanks));
  }

  void settle_shared_rows() {
    constexpr std::uint32_t kNone = UINT32_MAX;
    std::vector<std::uint32_t> strongest(rows_, kNone);
    for (std::uint32_t i = 0; i < claims_.size(); ++i)
      if (std::uint32_t& best = strongest[claims_[i].row];
          best == kNone || strength(claims_[i]) > strength(claims_[best]))
        best = i;
    std::vector<bool> has_row(nodes_.size());
    for (std::size_t i = 0; i < claims_.size(); ++i) {
      const Claim& claim = claims_[i];
      holds_[i] = claim.repeated || strength(claim) == strength(claims_[strongest[claim.row]]);
      if (holds_[i])
        has_row[claim.node] = true;
      else if (claim.next != 0)
        facts_[claim.next].rejected = true;
    }
    for (std::size_t node = 1; node < nodes_.size(); ++node)
      facts_[node].rejected |= nodes_[node].across_gap && nodes_[node].in_book && !has_row[node];
    pass_rejections_on();
  }

  /// The crossings that nothing proves are judged together, group by group. They stand if
  /// there are clearly more than twice as many as chance would give, so that each is more likely true than false.
  void reject_what_chance_explains() {
    std::vector<bool> taken(rows_);
    for (std::size_t i = 0; i < claims_.size(); ++i)
      if (holds_[i] && !facts_[claims_[i].node].doubted) taken[claims_[i].row] = true;
    const double chance = kMatchChance * double(std::count(taken.begin(), taken.end(), false));

    std::array<double, kMisfiledGroup + 1> expected{};
    std::array<double, kMisfiledGroup + 1> found{};
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      if (facts_[node].rejected) continue;
      expected[group_from(node)] += chance * nodes_[node].tries * (1 - kMisfiledShare);
      expected[kMisfiledGroup] += chance * nodes_[node].tries * kMisfiledShare;
      if (is_doubtful_crossing(node)) ++found[group_of(node)];
    }
    for (std::size_t node = 1; node < nodes_.size(); ++node) {
      const std::size_t group = group_of(node);
      if (is_doubtful_crossing(node) && found[group] <= 2 * expected[group] + 3 * std::sqrt(expected[group]))
        facts_[node].rejected = true;
    }
    pass_rejections_on();
  }

  void pass_rejections_on() {
    for (std::size_t node = 1; node < nodes_.size(); ++node)
      facts_[node].rejected |= facts_[nodes_[node].parent].rejected;
  }

  std::span<const WalkNode> nodes_;
  std::span<const Claim> claims_;
  std::size_t rows_;
  std::vector<Facts> facts_;
  std::vector<bool> holds_;
};

}  // namespace

std::vector<bool> sift_claims(std::span<const WalkNode> nodes, std::span<const Claim> claims, std::size_t rows) {
  return claims.empty() ? std::vector<bool>() : ClaimSifter(nodes, claims, rows).run();
}

}  // namespace chuhe::bookmaker
