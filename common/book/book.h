#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/book/format.h"
#include "common/rules/game.h"

namespace chuhe::book {

inline constexpr std::size_t kLargestFile = std::size_t(4) << 30;

/// A move with its weight. Its probability is its share of the position's weights, so weight 0 is never played.
template <Game G>
struct BookMove {
  typename G::Move move;
  int weight = 0;

  bool operator==(const BookMove&) const = default;
};

/// Sorts the moves by falling weight. Ties keep their order, except that the customary one of two mirror moves comes
/// first. A move that is listed twice keeps its higher weight.
template <Game G>
std::vector<BookMove<G>> ranked(const Position<G>& pos, std::vector<BookMove<G>> moves);

/// The entries that a probe of a position finds.
struct EntryRange {
  std::size_t first = 0;
  std::size_t count = 0;
  bool mirrored = false;  ///< they are those of the position's mirror image
};

/// An opening book in the game's own format: BOOK.DAT for Xiangqi, Polyglot for chess. Copies share their bytes, and
/// any number of threads may probe one.
template <Game G>
class Book {
 public:
  /// A book without moves.
  Book() = default;
  /// The error says whether the bytes are truncated, unsorted or of another format.
  static Result<Book> parse(std::string bytes);
  /// Like `parse`, without a copy. The bytes must outlive the book.
  static Result<Book> view(std::string_view bytes);
  /// Also takes a text book. Its errors start with the path.
  static Result<Book> load(const std::string& path);

  /// The position's legal book moves, heaviest first. In Xiangqi, a position that the book lacks gets the moves of its
  /// mirror image, mirrored.
  std::vector<BookMove<G>> probe(const Position<G>& pos) const;

  EntryRange find(const Position<G>& pos) const;
  /// The move of one of the range's entries, or none if it is illegal, as it may be when two positions share a key.
  typename G::Move move_of(const Position<G>& pos, const EntryRange& range, std::size_t index) const;

  std::size_t size() const;
  Entry entry(std::size_t index) const;
  std::string_view bytes() const { return bytes_; }

 private:
  EntryRange find_key(std::uint64_t key) const;

  std::shared_ptr<const std::string> storage_;
  std::string_view bytes_;
};

/// The bytes of a file that may be a book. Anything but a plain file is refused, since reading it may never end.
Result<std::string> read_book_file(const std::string& path);

/// Whether the bytes are meant to be a book in the game's own format, even a damaged one.
template <Game G>
bool has_format_of(std::string_view bytes);

/// Whether the bytes start as an SQLite database does, and so as an OBK book does.
bool is_sqlite(std::string_view bytes);

}  // namespace chuhe::book
