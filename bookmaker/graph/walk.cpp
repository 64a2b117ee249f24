#include "bookmaker/graph/walk.h"

#include <algorithm>

#include "bookmaker/filing.h"
#include "common/cli/progress.h"

namespace chuhe::bookmaker {

template <Game G>
Walk<G>::Walk(const BookFile<G>& book, const Position<G>& root, int gaps)
    : book_(book), root_(root), gaps_(gaps), reached_(book.rows().size()) {
  cli::Progress progress;
  visit(root, {});
  // Gaps are crossed only when no book move is left to follow.
  for (std::uint32_t followed = 0, crossed = 0; crossed < nodes_.size(); ++crossed) {
    while (followed < nodes_.size()) follow_book(followed++);
    if (crossed == 0) {
      nodes_without_gaps_ = nodes_.size();
      reached_without_gaps_ = reached_;
    }
    if (rows_reached_ == reached_.size()) break;
    if (nodes_[crossed].gaps < gaps_) cross_gap(crossed);
    progress.update([&] { return fmt::format("reached {} of {} entries", rows_reached_, reached_.size()); });
  }
  keep_true_claims();
}

template <Game G>
std::uint32_t Walk<G>::visit(const Position<G>& pos, WalkNode node) {
  const std::vector<Hit<G>> hits = book_.filed_hits(pos);
  // A row that book moves lead to is spoken for.
  node.in_book =
      std::ranges::any_of(hits, [&](const Hit<G>& hit) { return !node.across_gap || !reached_without_gaps_[hit.row]; });
  if (node.in_book) {
    node.gaps = 0;
    node.mirrored = hits.front().mirrored;
    node.misfiled = hits.front().misfiled;
  }
  if (node.gaps > 0 && node.gaps >= gaps_) return 0;  // a dead end
  const auto number = std::uint32_t(nodes_.size());
  const auto [place, is_new] = known_.try_emplace(identity(pos), number);
  if (!is_new && nodes_[place->second].gaps <= node.gaps) return place->second;
  place->second = number;
  nodes_.push_back(node);
  return number;
}

template <Game G>
void Walk<G>::follow_book(std::uint32_t node) {
  if (!nodes_[node].in_book) return;
  const Position<G> pos = position_of(node);
  std::vector<Hit<G>> hits = book_.filed_hits(pos);
  // The main lines first, so that it is they that name a position.
  std::ranges::stable_sort(hits, {}, [&](const Hit<G>& hit) {
    return std::pair(is_unusual_twin(pos, hit.move), -book_.rows()[hit.row].weight);
  });
  for (const Hit<G>& hit : hits) {
    rows_reached_ += reached_[hit.row] ? 0 : 1;
    reached_[hit.row] = true;
    const std::size_t count = nodes_.size();
    const std::uint32_t next = visit(pos.after(hit.move), {node, hit.move.bits()});
    // A twin, or a second row with the same move, leads to the node that the first one added.
    const bool transposes = next != count && (next == 0 || nodes_[next].parent != node);
    if (transposes) nodes_[node].transposed = nodes_[next].transposed = true;
    claims_.push_back({node, std::uint32_t(hit.row), transposes ? 0 : next, transposes,
                       std::ranges::count(hits, hit.move, &Hit<G>::move) > 1});
  }
}

template <Game G>
void Walk<G>::cross_gap(std::uint32_t node) {
  const Position<G> pos = position_of(node);
  const auto gaps = std::uint8_t(nodes_[node].gaps + 1);
  const bool symmetric = Filer<G>(pos).symmetric();
  for (const auto move : pos.legal_moves()) {
    if (symmetric && is_unusual_twin(pos, move)) continue;
    ++nodes_[node].tries;
    visit(pos.after(move), {.parent = node, .move = move.bits(), .gaps = gaps, .across_gap = true});
  }
}

template <Game G>
void Walk<G>::keep_true_claims() {
  // The other formats have keys of 64 bits.
  const std::vector<bool> holds = book_.kind() == BookKind::Dat ? sift_claims(nodes_, claims_, reached_.size())
                                                                : std::vector<bool>(claims_.size(), true);
  reached_.assign(reached_.size(), false);
  rows_reached_ = 0;
  for (std::size_t i = 0; i < claims_.size(); ++i) {
    const Claim& claim = claims_[i];
    if (!holds[i]) {
      false_claims_.emplace(claim.node, claim.row);
      continue;
    }
    if (found_.empty() || found_.back() != claim.node) found_.push_back(claim.node);
    if (reached_[claim.row]) continue;
    reached_[claim.row] = true;
    ++rows_reached_;
    rows_reached_without_gaps_ += claim.node < nodes_without_gaps_ ? 1 : 0;
  }
  claims_ = {};
}

template <Game G>
std::vector<Hit<G>> Walk<G>::hits(std::size_t number, const Position<G>& pos) const {
  std::vector<Hit<G>> hits = book_.filed_hits(pos);
  std::erase_if(hits, [&](const Hit<G>& hit) { return false_claims_.contains({found_[number], hit.row}); });
  return hits;
}

template <Game G>
auto Walk<G>::line_to(std::uint32_t node) const -> Line {
  Line line;
  for (; node != 0; node = nodes_[node].parent) line.push_back(G::Move::from_bits(nodes_[node].move));
  std::ranges::reverse(line);
  return line;
}

template <Game G>
Position<G> Walk<G>::position_of(std::uint32_t node) const {
  Position<G> pos = root_;
  for (const auto move : line_to(node)) pos = pos.after(move);
  return pos;
}

template <Game G>
auto Walk<G>::find(const Position<G>& pos) const -> std::optional<Line> {
  const auto place = known_.find(identity(pos));
  if (place == known_.end()) return std::nullopt;
  Line line = line_to(place->second);
  if constexpr (std::same_as<G, Xiangqi>)
    if (position_of(place->second).key() != pos.key())
      for (auto& move : line) move = mirrored(move);
  return line;
}

template class Walk<Xiangqi>;
template class Walk<Chess>;

}  // namespace chuhe::bookmaker
