#pragma once

#include "bookmaker/formats/key_index.h"
#include "bookmaker/formats/obk.h"
#include "common/book/book.h"
#include "common/core/translation.h"
#include "common/rules/games.h"

namespace chuhe::bookmaker {

/// A row that a probe of a position finds.
template <Game G>
struct ProbeHit {
  typename G::Move move;  ///< legal
  std::size_t row = 0;
  bool mirrored = false;           ///< the row is that of the position's mirror image
  bool under_greater_key = false;  ///< makers of BOOK.DAT store nothing under the greater of the two keys
};

/// A book of any format, in memory, to be read and changed.
template <Game G>
class BookFile {
 public:
  using Move = typename G::Move;

  explicit BookFile(book::BookKind kind, std::vector<book::Row> rows = {}, std::vector<book::ObkDetails> details = {});

  book::BookKind kind() const { return kind_; }
  /// For a book that was read from text, the positions that it lists. Of two mirror images, one is kept.
  std::span<const Position<G>> stated_positions() const { return stated_; }
  void state_positions(std::vector<Position<G>> positions) { stated_ = std::move(positions); }
  bool is_text() const { return !stated_.empty(); }
  std::string_view format_name() const {
    return is_text() ? translate(msg_in("book format", "text")) : to_string(kind_);
  }
  /// In order of key.
  std::span<const book::Row> rows() const { return rows_; }
  const book::ObkDetails& details(const book::Row& row) const;
  std::size_t count_positions() const;

  /// The position's rows, including disabled ones. Several may have the same move.
  std::vector<ProbeHit<G>> hits(const Position<G>& pos) const;
  /// Like `hits`, but a BOOK.DAT is probed under the canonical key first.
  std::vector<ProbeHit<G>> canonical_hits(const Position<G>& pos) const;
  /// Those of the moves after which the book has the position's key. It is far quicker than probing each.
  MoveList<G> moves_to_known_keys(const Position<G>& pos, const MoveList<G>& moves) const;
  /// The enabled moves, heaviest first.
  std::vector<book::BookMove<G>> probe(const Position<G>& pos) const;

  // Rows are added and removed only by `apply_pending`, so their indexes stay valid until then.
  book::Row& row(std::size_t index) { return rows_[index]; }
  /// Gives an OBK row the other's score, unless it has a real one.
  void take_score(std::size_t index, const book::ObkDetails& other);
  /// Stores the move where a probe will look for it. `row` gives all but the key and the move.
  void add(const Position<G>& pos, Move move, book::Row row, const book::ObkDetails& details = {});
  /// For a row that has this format's key already.
  void add(book::Row row, const book::ObkDetails& details = {});
  void apply_pending();

  std::span<const book::Row> rows_under(std::uint64_t key) const { return index_.find(rows_, key); }

 private:
  std::vector<ProbeHit<G>> find_hits(const Position<G>& pos, bool lesser_key_first) const;
  void collect(const Position<G>& pos, std::uint64_t key, bool mirror, std::vector<ProbeHit<G>>& hits) const;

  book::BookKind kind_;
  std::vector<book::Row> rows_;
  KeyIndex index_;
  std::vector<book::Row> added_;
  std::vector<book::ObkDetails> details_;
  std::vector<Position<G>> stated_;
};

}  // namespace chuhe::bookmaker
