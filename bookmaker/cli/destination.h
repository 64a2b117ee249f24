#pragma once

#include "bookmaker/formats/book_writer.h"
#include "bookmaker/formats/edit_log.h"
#include "common/system/file_guard.h"

namespace chuhe::bookmaker {

/// The path of a book that is about to be written, with the edits that are recorded beside it. Nothing is written there
/// if another program has changed the book or its edits since `open`.
template <Game G>
class BookDestination {
 public:
  /// Call it before reading a book that the new one will replace.
  static Result<BookDestination> open(const std::string& path);

  bool has_edits() const { return edits_.size() > 0; }

  /// Records the changes that `edit` makes to the book `source`. If that is another file, its edits are copied too.
  Result<> note_edits(const std::string& source, std::span<const Edit<G>> edits);
  /// Records the moves that `verify` prunes. If `source` is another file, they replace the earlier prunes here, but
  /// not the user's own edits.
  Result<> note_prunes(const std::string& source, std::vector<Edit<G>> prunes);

  /// Applies all recorded edits to the book.
  void apply_edits(BookFile<G>& book) const { edits_.apply(book); }
  /// Writes the file of edits, then puts the book in place.
  Result<> commit(BookWriter& writer) const;
  /// A line that names the file of edits, or nothing.
  std::string describe_edits() const;

  /// Applies the edits, writes the book, and says so.
  Result<> save(BookFile<G>& book) const;

 private:
  explicit BookDestination(const std::string& path);
  bool is_another_file(const std::string& source) const;

  std::string path_;
  std::string edits_path_;  // empty for the standard output, a device or a pipe
  FileGuard book_guard_;
  FileGuard edits_guard_;
  EditLog<G> edits_;
};

/// Hands the book's rows to the writer.
template <Game G>
void write_rows(const BookFile<G>& book, BookWriter& writer);

/// Fails if the edits beside a book cannot be read. Call it before long work.
Result<> check_edits(const std::string& path, book::BookKind kind);
/// Like `check_edits`, but also fails if a book could not be written there.
Result<> check_output(const std::string& path, book::BookKind kind);

}  // namespace chuhe::bookmaker
