#include "bookmaker/formats/book_file.h"

#include <algorithm>

#include "common/bookmaking/canonical_key.h"

namespace chuhe::bookmaker {
namespace {

const book::Zobrist& zobrist_of(book::BookKind kind) {
  return kind == book::BookKind::Obk ? book::obk_zobrist() : book::Zobrist::eleeye();
}

/// What a book keeps of the hashes.
book::Locks keys_of(book::Locks locks, book::BookKind kind) {
  return kind == book::BookKind::Obk ? locks : book::Locks{locks.own >> 32, locks.mirror >> 32};
}

book::Locks keys_of(const Position<Xiangqi>& pos, book::BookKind kind) {
  return keys_of(zobrist_of(kind).of(pos.board(), pos.side_to_move()), kind);
}

}  // namespace

template <Game G>
BookFile<G>::BookFile(book::BookKind kind, std::vector<book::Row> rows, std::vector<book::ObkDetails> details)
    : kind_(kind), rows_(std::move(rows)), details_(std::move(details)) {
  apply_pending();
}

template <Game G>
void BookFile<G>::apply_pending() {
  std::erase_if(rows_, [](const book::Row& row) { return row.removed; });
  rows_.insert(rows_.end(), added_.begin(), added_.end());
  added_.clear();
  if (!std::ranges::is_sorted(rows_, {}, &book::Row::key)) std::ranges::stable_sort(rows_, {}, &book::Row::key);
  index_ = KeyIndex(rows_);
}

template <Game G>
const book::ObkDetails& BookFile<G>::details(const book::Row& row) const {
  static const book::ObkDetails none;
  return kind_ == book::BookKind::Obk && row.extra > 0 ? details_[row.extra - 1] : none;
}

template <Game G>
void BookFile<G>::take_score(std::size_t index, const book::ObkDetails& other) {
  book::ObkDetails ours = details(rows_[index]);
  if (kind_ != book::BookKind::Obk || !other.score || (ours.score && !ours.score_is_assumed)) return;
  ours.score = other.score;
  ours.score_is_assumed = other.score_is_assumed;
  details_.push_back(std::move(ours));
  rows_[index].extra = std::uint32_t(details_.size());
}

template <Game G>
std::size_t BookFile<G>::count_positions() const {
  std::size_t count = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) count += i == 0 || rows_[i].key != rows_[i - 1].key ? 1 : 0;
  return count;
}

template <Game G>
MoveList<G> BookFile<G>::moves_to_known_keys(const Position<G>& pos, const MoveList<G>& moves) const {
  const auto has = [&](std::uint64_t key) {
    if (index_.may_have(key) && !rows_under(key).empty()) return true;
    const auto alias = kind_ == book::BookKind::Obk ? obk_alias(key) : std::nullopt;
    return alias && !rows_under(*alias).empty();
  };
  MoveList<G> found;
  if constexpr (std::same_as<G, Xiangqi>) {
    const book::Zobrist& zobrist = zobrist_of(kind_);
    const book::Locks locks = zobrist.of(pos.board(), pos.side_to_move());
    for (const Move move : moves)
      if (const book::Locks keys = keys_of(zobrist.after(locks, pos.board(), move), kind_);
          has(keys.own) || has(keys.mirror))
        found.push_back(move);
  } else {
    for (const Move move : moves)
      if (has(book::Format<G>::key(pos.after(move)))) found.push_back(move);
  }
  return found;
}

template <Game G>
void BookFile<G>::collect(const Position<G>& pos, std::uint64_t key, bool mirror,
                          std::vector<ProbeHit<G>>& hits) const {
  for (const book::Row& row : rows_under(key)) {
    Move move = book::Format<G>::decode(pos, row.move);
    if constexpr (std::same_as<G, Xiangqi>) {
      if (mirror) move = mirrored(move);
      // Some OBK books have the squares the other way round. Only one way can be legal.
      if (kind_ == book::BookKind::Obk && !pos.is_legal(move)) move = {move.to(), move.from()};
    }
    if (pos.is_legal(move)) hits.push_back({move, std::size_t(&row - rows_.data()), mirror});
  }
}

template <Game G>
std::vector<ProbeHit<G>> BookFile<G>::hits(const Position<G>& pos) const {
  return find_hits(pos, false);
}

template <Game G>
std::vector<ProbeHit<G>> BookFile<G>::canonical_hits(const Position<G>& pos) const {
  return find_hits(pos, kind_ == book::BookKind::Dat);
}

template <Game G>
std::vector<ProbeHit<G>> BookFile<G>::find_hits(const Position<G>& pos, [[maybe_unused]] bool lesser_key_first) const {
  std::vector<ProbeHit<G>> hits;
  if (rows_.empty()) return hits;  // as the target of a conversion is
  if constexpr (std::same_as<G, Xiangqi>) {
    const book::Locks keys = keys_of(pos, kind_);
    const bool mirror_first = lesser_key_first && keys.mirror < keys.own;
    for (const bool mirror : {mirror_first, !mirror_first}) {
      const std::uint64_t key = mirror ? keys.mirror : keys.own;
      collect(pos, key, mirror, hits);
      if (kind_ == book::BookKind::Dat && !hits.empty()) {
        for (ProbeHit<G>& hit : hits) hit.under_greater_key = key > std::min(keys.own, keys.mirror);
        break;
      }
      if (const auto alias = kind_ == book::BookKind::Obk ? obk_alias(key) : std::nullopt)
        collect(pos, *alias, mirror, hits);
    }
  } else {
    collect(pos, book::Format<G>::key(pos), false, hits);
  }
  return hits;
}

template <Game G>
std::vector<book::BookMove<G>> BookFile<G>::probe(const Position<G>& pos) const {
  std::vector<book::BookMove<G>> moves;
  for (const ProbeHit<G>& hit : hits(pos))
    if (rows_[hit.row].enabled) moves.push_back({hit.move, int(rows_[hit.row].weight)});
  return book::ranked(pos, std::move(moves));
}

template <Game G>
void BookFile<G>::add(const Position<G>& pos, Move move, book::Row row, const book::ObkDetails& details) {
  if constexpr (std::same_as<G, Xiangqi>) {
    const book::Locks keys = keys_of(pos, kind_);
    const book::Locks locks = book::Locks::of(pos);
    const std::vector<ProbeHit<G>> known = hits(pos);
    const bool mirror = known.empty() ? locks.mirror < locks.own : known.front().mirrored;
    row.key = mirror ? keys.mirror : keys.own;
    row.move = book::wide_code(mirror ? mirrored(move) : move);
  } else {
    row.key = book::Format<G>::key(pos);
    row.move = book::Format<G>::encode(pos, move);
  }
  row.extra = 0;
  book::ObkDetails fresh = details;
  fresh.key_is_integer = false;
  add(row, fresh);
}

template <Game G>
void BookFile<G>::add(book::Row row, const book::ObkDetails& details) {
  if (kind_ == book::BookKind::Obk) {
    details_.push_back(details);
    row.extra = std::uint32_t(details_.size());
  }
  added_.push_back(row);
}

template class BookFile<Xiangqi>;
template class BookFile<Chess>;

}  // namespace chuhe::bookmaker
