#include "bookmaker/formats/book_file.h"

#include <algorithm>

#include "bookmaker/filing.h"

namespace chuhe::bookmaker {
namespace {

book::Locks keys_of(const Position<Xiangqi>& pos, BookKind kind) {
  if (kind == BookKind::Obk) return obk_zobrist().of(pos.board(), pos.side_to_move());
  const book::Locks locks = book::Locks::of(pos);
  return {locks.own >> 32, locks.mirror >> 32};
}

}  // namespace

template <Game G>
BookFile<G>::BookFile(BookKind kind, std::vector<Row> rows, std::vector<ObkDetails> details)
    : kind_(kind), rows_(std::move(rows)), details_(std::move(details)) {
  settle();
}

template <Game G>
void BookFile<G>::settle() {
  std::erase_if(rows_, [](const Row& row) { return row.removed; });
  rows_.insert(rows_.end(), added_.begin(), added_.end());
  added_.clear();
  if (!std::ranges::is_sorted(rows_, {}, &Row::key)) std::ranges::stable_sort(rows_, {}, &Row::key);
}

template <Game G>
const ObkDetails& BookFile<G>::details(const Row& row) const {
  static const ObkDetails none;
  return kind_ == BookKind::Obk && row.extra > 0 ? details_[row.extra - 1] : none;
}

template <Game G>
std::size_t BookFile<G>::count_positions() const {
  std::size_t count = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) count += i == 0 || rows_[i].key != rows_[i - 1].key ? 1 : 0;
  return count;
}

template <Game G>
std::span<const Row> BookFile<G>::rows_under(std::uint64_t key) const {
  const auto run = std::ranges::equal_range(rows_, key, {}, &Row::key);
  return {run.begin(), run.end()};
}

template <Game G>
void BookFile<G>::collect(const Position<G>& pos, std::uint64_t key, bool mirror, std::vector<Hit<G>>& hits) const {
  for (const Row& row : rows_under(key)) {
    Move move = book::Format<G>::decode(pos, row.move);
    if constexpr (std::same_as<G, Xiangqi>) {
      if (mirror) move = mirrored(move);
      // Some OBK books have the squares the other way round. Only one way can be legal.
      if (kind_ == BookKind::Obk && !pos.is_legal(move)) move = {move.to(), move.from()};
    }
    if (pos.is_legal(move)) hits.push_back({move, std::size_t(&row - rows_.data()), mirror});
  }
}

template <Game G>
std::vector<Hit<G>> BookFile<G>::hits(const Position<G>& pos) const {
  return find_hits(pos, false);
}

template <Game G>
std::vector<Hit<G>> BookFile<G>::filed_hits(const Position<G>& pos) const {
  return find_hits(pos, kind_ == BookKind::Dat);
}

template <Game G>
std::vector<Hit<G>> BookFile<G>::find_hits(const Position<G>& pos, [[maybe_unused]] bool lesser_key_first) const {
  std::vector<Hit<G>> hits;
  if constexpr (std::same_as<G, Xiangqi>) {
    const book::Locks keys = keys_of(pos, kind_);
    const bool mirror_first = lesser_key_first && keys.mirror < keys.own;
    for (const bool mirror : {mirror_first, !mirror_first}) {
      const std::uint64_t key = mirror ? keys.mirror : keys.own;
      collect(pos, key, mirror, hits);
      if (kind_ == BookKind::Dat && !hits.empty()) {
        for (Hit<G>& hit : hits) hit.misfiled = key > std::min(keys.own, keys.mirror);
        break;
      }
      if (const auto alias = kind_ == BookKind::Obk ? obk_alias(key) : std::nullopt) collect(pos, *alias, mirror, hits);
    }
  } else {
    collect(pos, book::Format<G>::key(pos), false, hits);
  }
  return hits;
}

template <Game G>
std::vector<book::BookMove<G>> BookFile<G>::probe(const Position<G>& pos) const {
  std::vector<book::BookMove<G>> moves;
  for (const Hit<G>& hit : hits(pos))
    if (rows_[hit.row].enabled) moves.push_back({hit.move, int(rows_[hit.row].weight)});
  return book::ranked(pos, std::move(moves));
}

template <Game G>
void BookFile<G>::add(const Position<G>& pos, Move move, Row row, const ObkDetails& details) {
  if constexpr (std::same_as<G, Xiangqi>) {
    const book::Locks keys = keys_of(pos, kind_);
    const book::Locks locks = book::Locks::of(pos);
    const std::vector<Hit<G>> known = hits(pos);
    const bool mirror = known.empty() ? locks.mirror < locks.own : known.front().mirrored;
    row.key = mirror ? keys.mirror : keys.own;
    row.move = book::wide_code(mirror ? mirrored(move) : move);
  } else {
    row.key = book::Format<G>::key(pos);
    row.move = book::Format<G>::encode(pos, move);
  }
  row.extra = 0;
  ObkDetails fresh = details;
  fresh.key_is_integer = false;
  add(row, fresh);
}

template <Game G>
void BookFile<G>::add(Row row, const ObkDetails& details) {
  if (kind_ == BookKind::Obk) {
    details_.push_back(details);
    row.extra = std::uint32_t(details_.size());
  }
  added_.push_back(row);
}

template class BookFile<Xiangqi>;
template class BookFile<Chess>;

}  // namespace chuhe::bookmaker
