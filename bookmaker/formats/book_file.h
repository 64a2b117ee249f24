#pragma once

#include "bookmaker/formats/obk.h"
#include "common/book/book.h"
#include "common/rules/games.h"

namespace chuhe::bookmaker {

/// A row that answers for a position.
template <Game G>
struct Hit {
  typename G::Move move;  ///< legal
  std::size_t row = 0;
  bool mirrored = false;  ///< the row is that of the position's mirror image
  bool misfiled = false;  ///< it is under the greater of the two keys, where makers of BOOK.DAT put nothing
};

/// A book of any format, in memory, to be read and changed.
template <Game G>
class BookFile {
 public:
  using Move = typename G::Move;

  explicit BookFile(BookKind kind, std::vector<Row> rows = {}, std::vector<ObkDetails> details = {});

  BookKind kind() const { return kind_; }
  /// For a book that was read from text, the positions that it spells out. Mirror images come once.
  std::span<const Position<G>> stated_positions() const { return stated_; }
  void state_positions(std::vector<Position<G>> positions) { stated_ = std::move(positions); }
  bool is_text() const { return !stated_.empty(); }
  std::string_view format_name() const { return is_text() ? "text" : to_string(kind_); }
  /// In order of key.
  std::span<const Row> rows() const { return rows_; }
  const ObkDetails& details(const Row& row) const;
  std::size_t count_positions() const;

  /// Disabled rows too. Several may have one move.
  std::vector<Hit<G>> hits(const Position<G>& pos) const;
  /// The same, but whichever way round the position is, BOOK.DAT answers first by the key that its makers file it
  /// under.
  std::vector<Hit<G>> filed_hits(const Position<G>& pos) const;
  /// The enabled moves, heaviest first.
  std::vector<book::BookMove<G>> probe(const Position<G>& pos) const;

  // Rows come and go at `settle`, so their numbers hold until then.
  Row& row(std::size_t index) { return rows_[index]; }
  /// Files the move where a probe will look for it. `row` gives all but the key and the move.
  void add(const Position<G>& pos, Move move, Row row, const ObkDetails& details = {});
  /// For a row that has this format's key already.
  void add(Row row, const ObkDetails& details = {});
  void settle();

  std::span<const Row> rows_under(std::uint64_t key) const;

 private:
  std::vector<Hit<G>> find_hits(const Position<G>& pos, bool lesser_key_first) const;
  void collect(const Position<G>& pos, std::uint64_t key, bool mirror, std::vector<Hit<G>>& hits) const;

  BookKind kind_;
  std::vector<Row> rows_;
  std::vector<Row> added_;
  std::vector<ObkDetails> details_;
  std::vector<Position<G>> stated_;
};

}  // namespace chuhe::bookmaker
