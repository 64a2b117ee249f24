#include "bookmaker/walk.h"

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
    if (crossed == 0) rows_reached_without_gaps_ = rows_reached_;
    if (rows_reached_ == reached_.size()) break;
    if (nodes_[crossed].gaps < gaps_) cross_gap(crossed);
    progress.update([&] { return fmt::format("reached {} of {} entries", rows_reached_, reached_.size()); });
  }
}

template <Game G>
void Walk<G>::visit(const Position<G>& pos, Node node) {
  node.in_book = !book_.hits(pos).empty();
  if (node.in_book) node.gaps = 0;
  if (node.gaps > 0 && node.gaps >= gaps_) return;  // a dead end
  const auto number = std::uint32_t(nodes_.size());
  const auto [place, is_new] = known_.try_emplace(identity(pos), number);
  if (!is_new && nodes_[place->second].gaps <= node.gaps) return;
  place->second = number;
  nodes_.push_back(node);
  if (node.in_book) found_.push_back(number);
}

template <Game G>
void Walk<G>::follow_book(std::uint32_t node) {
  if (!nodes_[node].in_book) return;
  const Position<G> pos = position_of(node);
  std::vector<Hit<G>> hits = book_.hits(pos);
  // The main lines first, so that it is they that name a position.
  std::ranges::stable_sort(hits, {}, [&](const Hit<G>& hit) {
    return std::pair(is_lesser_twin(pos, hit.move), -book_.rows()[hit.row].weight);
  });
  for (const Hit<G>& hit : hits) {
    rows_reached_ += reached_[hit.row] ? 0 : 1;
    reached_[hit.row] = true;
    visit(pos.after(hit.move), {node, hit.move});
  }
}

template <Game G>
void Walk<G>::cross_gap(std::uint32_t node) {
  const Position<G> pos = position_of(node);
  const auto gaps = std::uint8_t(nodes_[node].gaps + 1);
  for (const auto move : pos.legal_moves())
    if (!is_lesser_twin(pos, move)) visit(pos.after(move), {node, move, gaps});
}

template <Game G>
auto Walk<G>::line_to(std::uint32_t node) const -> Line {
  Line line;
  for (; node != 0; node = nodes_[node].parent) line.push_back(nodes_[node].move);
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
