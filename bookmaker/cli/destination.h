#pragma once

#include "bookmaker/formats/book_writer.h"
#include "bookmaker/formats/edit_log.h"
#include "common/system/file_guard.h"

namespace chuhe::bookmaker {

/// The place of a book that is about to be written, with the edits that are noted beside it. Nothing is written there
/// if another program has changed the book or its edits since `open`.
template <Game G>
class Destination {
 public:
  /// Call it before reading a book that the new one will replace.
  static Result<Destination> open(const std::string& path);

  bool has_edits() const { return edits_.size() > 0; }

  /// Notes the changes that `edit` makes to the book `source`. If that is another file, its own edits come along.
  Result<> note_edits(const std::string& source, std::span<const Edit<G>> edits);
  /// The same for `verify`. Its verdict on another file replaces earlier ones, and yields to a user's edits here.
  Result<> note_prunes(const std::string& source, std::vector<Edit<G>> prunes);

  /// Makes all noted edits in the book.
  void apply_edits(BookFile<G>& book) const { edits_.apply(book); }
  /// Puts the book in place, after its edits.
  Result<> commit(BookWriter& writer) const;
  /// A line that names the file of edits, or nothing.
  std::string describe_edits() const;

  /// Applies the edits, writes the book, and says so.
  Result<> save(BookFile<G>& book) const;

 private:
  explicit Destination(const std::string& path);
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

/// Finds before long work that the edits beside a book cannot be read.
Result<> check_edits(const std::string& path, BookKind kind);
/// The same, and whatever else would keep a book from being written there.
Result<> check_output(const std::string& path, BookKind kind);

}  // namespace chuhe::bookmaker
