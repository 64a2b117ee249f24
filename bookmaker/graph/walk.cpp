#include "bookmaker/graph/walk.h"

#include <algorithm>

#include "common/bookmaking/canonical_key.h"
#include "common/cli/progress.h"

namespace chuhe::bookmaker {

template <Game G>
BookWalk<G>::BookWalk(const BookFile<G>& book, const Position<G>& root, int gaps)
    : book_(book), gaps_(gaps), reached_(book.rows().size()), kept_{{0, root}} {
  known_.reserve(book.rows().size());
  cli::Progress progress;
  visit(root, {});
  // Gaps are crossed only when no book move is left to follow.
  for (std::uint32_t crossed = 0; crossed < nodes_.size(); ++crossed) {
    for (; !unfollowed_.empty(); unfollowed_.pop_front()) follow_book(unfollowed_.front());
    if (crossed == 0) {
      nodes_without_gaps_ = nodes_.size();
      reached_without_gaps_ = reached_;
    }
    if (rows_reached_ == reached_.size()) break;
    if (nodes_[crossed].gaps < gaps_) cross_gap(crossed);
    progress.update([&] { return tr("reached {} of {} entries", rows_reached_, reached_.size()); });
  }
  drop_collisions();
}

template <Game G>
std::uint32_t BookWalk<G>::visit(const Position<G>& pos, WalkNode node) {
  std::vector<ProbeHit<G>> hits = book_.canonical_hits(pos);
  // A row that book moves alone lead to cannot also belong to a position beyond a gap.
  node.in_book = std::ranges::any_of(
      hits, [&](const ProbeHit<G>& hit) { return !node.across_gap || !reached_without_gaps_[hit.row]; });
  if (node.in_book) {
    node.gaps = 0;
    node.mirrored = hits.front().mirrored;
    node.under_greater_key = hits.front().under_greater_key;
  }
  if (node.gaps > 0 && node.gaps >= gaps_) return 0;  // a dead end
  const auto number = std::uint32_t(nodes_.size());
  const auto [place, is_new] = known_.try_emplace(book::canonical_key(pos), number);
  if (!is_new && nodes_[place->second].gaps <= node.gaps) return place->second;
  place->second = number;
  if (number > 0) node.ply = std::uint8_t(nodes_[node.parent].ply + 1);
  nodes_.push_back(node);
  if (node.in_book) unfollowed_.push_back({number, pos, std::move(hits)});
  return number;
}

template <Game G>
void BookWalk<G>::follow_book(Unfollowed& place) {
  const std::uint32_t node = place.node;
  const Position<G>& pos = place.position;
  std::vector<ProbeHit<G>>& hits = place.hits;
  // The heaviest moves go first, so that a position is found by its main line.
  if (hits.size() > 1)
    std::ranges::stable_sort(hits, {}, [&](const ProbeHit<G>& hit) {
      return std::pair(book::has_customary_mirror(pos, hit.move), -book_.rows()[hit.row].weight);
    });
  for (const ProbeHit<G>& hit : hits) {
    rows_reached_ += reached_[hit.row] ? 0 : 1;
    reached_[hit.row] = true;
    const std::size_t count = nodes_.size();
    const std::uint32_t next = visit(pos.after(hit.move), {node, hit.move.bits()});
    // A mirror move, or a second row with the same move, leads to the node that the first one added.
    const bool transposes = next != count && (next == 0 || nodes_[next].parent != node);
    if (transposes) nodes_[node].transposed = nodes_[next].transposed = true;
    matches_.push_back({node, std::uint32_t(hit.row), transposes ? 0 : next, transposes,
                        std::ranges::count(hits, hit.move, &ProbeHit<G>::move) > 1});
  }
}

template <Game G>
void BookWalk<G>::cross_gap(std::uint32_t node) {
  const Position<G> pos = position_of(node);
  const auto gaps = std::uint8_t(nodes_[node].gaps + 1);
  const bool symmetric = book::KeyTracker<G>(pos).symmetric();
  MoveList<G> moves;
  for (const auto move : pos.legal_moves())
    if (!symmetric || !book::has_customary_mirror(pos, move)) moves.push_back(move);
  nodes_[node].tries = std::uint8_t(moves.size());
  // The last move of a gap has to lead into the book.
  if (gaps >= gaps_) moves = book_.moves_to_known_keys(pos, moves);
  for (const auto move : moves)
    visit(pos.after(move), {.parent = node, .move = move.bits(), .gaps = gaps, .across_gap = true});
}

template <Game G>
void BookWalk<G>::drop_collisions() {
  // The other formats have keys of 64 bits.
  const std::vector<bool> is_real = book_.kind() == book::BookKind::Dat
                                        ? find_real_matches(nodes_, matches_, reached_.size())
                                        : std::vector<bool>(matches_.size(), true);
  reached_.assign(reached_.size(), false);
  rows_reached_ = 0;
  for (std::size_t i = 0; i < matches_.size(); ++i) {
    const KeyMatch& match = matches_[i];
    if (!is_real[i]) {
      collisions_.emplace(match.node, match.row);
      continue;
    }
    if (found_.empty() || found_.back() != match.node) found_.push_back(match.node);
    if (reached_[match.row]) continue;
    reached_[match.row] = true;
    ++rows_reached_;
    rows_reached_without_gaps_ += match.node < nodes_without_gaps_ ? 1 : 0;
  }
  matches_ = {};
}

template <Game G>
std::vector<ProbeHit<G>> BookWalk<G>::hits(std::size_t number, const Position<G>& pos) const {
  std::vector<ProbeHit<G>> hits = book_.canonical_hits(pos);
  std::erase_if(hits, [&](const ProbeHit<G>& hit) { return collisions_.contains({found_[number], hit.row}); });
  return hits;
}

template <Game G>
auto BookWalk<G>::line_to(std::uint32_t node) const -> Line {
  Line line;
  for (; node != 0; node = nodes_[node].parent) line.push_back(G::Move::from_bits(nodes_[node].move));
  std::ranges::reverse(line);
  return line;
}

template <Game G>
Position<G> BookWalk<G>::position_of(std::uint32_t node) const {
  // A position is kept every few plies along a line, so that a deep one costs no more than a shallow one.
  const auto is_kept = [&](std::uint32_t number) { return nodes_[number].ply % 8 == 0; };
  missing_.clear();
  for (; !is_kept(node) || !kept_.contains(node); node = nodes_[node].parent) missing_.push_back(node);
  Position<G> pos = kept_.at(node);
  for (; !missing_.empty(); missing_.pop_back()) {
    const WalkNode& next = nodes_[missing_.back()];
    if (is_kept(next.parent)) kept_.try_emplace(next.parent, pos);
    pos = pos.after(G::Move::from_bits(next.move));
  }
  return pos;
}

template <Game G>
auto BookWalk<G>::find(const Position<G>& pos) const -> std::optional<Line> {
  const auto place = known_.find(book::canonical_key(pos));
  if (place == known_.end()) return std::nullopt;
  Line line = line_to(place->second);
  if constexpr (std::same_as<G, Xiangqi>)
    if (position_of(place->second).key() != pos.key())
      for (auto& move : line) move = mirrored(move);
  return line;
}

template class BookWalk<Xiangqi>;
template class BookWalk<Chess>;

}  // namespace chuhe::bookmaker
