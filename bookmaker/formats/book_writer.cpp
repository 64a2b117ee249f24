#include "bookmaker/formats/book_writer.h"

#include "bookmaker/formats/edit_log.h"
#include "common/book/book.h"
#include "common/book/polyglot.h"
#include "common/cli/output_name.h"
#include "common/core/strings.h"
#include "common/core/system.h"

namespace chuhe::bookmaker {

bool is_plain_file(const std::string& path) { return path != "-" && file_status(path).value_or(FileStatus()).regular; }

bool is_database(const std::string& path) {
  if (!is_plain_file(path)) return false;
  const Result<FileHandle> file = open_file(path, "rb");
  char start[16];
  return file && book::is_sqlite({start, std::fread(start, 1, sizeof start, file->get())});
}

Result<> check_not_emptied(const std::string& path, std::size_t entries) {
  if (entries > 0 || !is_plain_file(path) || file_status(path).value_or(FileStatus()).size == 0) return {};
  return fail("{}: the new book would be empty, so the old one stays", printable(path));
}

std::optional<book::BookKind> get_book_kind(cli::Arguments& arguments) {
  if (arguments.value("output") == "") arguments.refuse(tr("--output: the name is empty"));
  const std::optional<book::BookKind> named = arguments.get("to", book::parse_book_kind);
  return named ? named : book::book_kind_of(arguments.value("output").value_or(""));
}

Result<BookWriter> BookWriter::open(const std::string& path, book::BookKind kind, const std::string& temporary_folder) {
  if (path == "-" && cli::output_is_terminal()) return fail("a book is not text; name a file with -o");
  if (is_database(path) && !is_our_obk(path))
    return fail("{}: another program's OBK book, or a database, is never replaced; choose a new name", printable(path));
  if (const Result<> fits = cli::check_output_name(path, {extension_of(kind), ".dat", ".obk", ".bin"}); !fits)
    return fail(fits.error());
  if (to_lower(path).ends_with(".txt") || path.ends_with(kEditsExtension))
    return fail("{}: that is the name of a text file, and the book is not text; end the name with {}", printable(path),
                extension_of(kind));
  Result<cli::Output> output = cli::Output::open(path);
  if (!output) return fail(output.error());
  if (kind != book::BookKind::Obk) return BookWriter(kind, std::move(*output), nullptr);
  return ObkWriter::create(temporary_folder).map([&](std::unique_ptr<ObkWriter> obk) {
    return BookWriter(kind, std::move(*output), std::move(obk));
  });
}

void BookWriter::add(const book::Row& row, const book::ObkDetails& details) {
  if (obk_) {
    obk_->add(row, details);
    return;
  }
  bytes_.clear();
  if (kind_ == book::BookKind::Dat)
    book::Format<Xiangqi>::append(bytes_, row.entry());
  else
    book::Format<Chess>::append(bytes_, row.entry());
  if (status_) status_ = output_.write(bytes_);
}

Result<> BookWriter::finish() {
  if (obk_) status_ = std::exchange(obk_, nullptr)->copy_to(output_);
  return status_;
}

Result<> BookWriter::commit() {
  return finish().and_then([&] { return output_.commit(); });
}

}  // namespace chuhe::bookmaker
