#pragma once

#include "bookmaker/formats/obk.h"
#include "common/cli/command_line.h"

namespace chuhe::bookmaker {

inline constexpr cli::Option kFormatOption = {"to", "FORMAT",
                                              "dat, obk or polyglot (default: by the extension .dat, .obk or .bin)"};

/// The format that --to names, or else the extension of --output.
std::optional<book::BookKind> get_book_kind(cli::Arguments& arguments);

bool is_plain_file(const std::string& path);
/// Whether the file is an SQLite database, as an OBK book is.
bool is_database(const std::string& path);

/// Fails if a book without entries would replace a file that is not empty.
Result<> check_not_emptied(const std::string& path, std::size_t entries);

/// Writes a book row by row. It appears whole at `commit`, or not at all.
class BookWriter {
 public:
  /// Fails if `path` has the extension of another kind of file, or is an SQLite database other than an OBK book that
  /// we made. `-` is the standard output.
  static Result<BookWriter> open(const std::string& path, book::BookKind kind,
                                 const std::string& temporary_folder = "");

  /// Except in OBK, rows must come in order of key, with weights that fit 16 bits.
  void add(const book::Row& row, const book::ObkDetails& details);
  /// Does all the writing that can be done before the book takes its place.
  Result<> finish();
  Result<> commit();

 private:
  BookWriter(book::BookKind kind, cli::Output output, std::unique_ptr<ObkWriter> obk)
      : kind_(kind), output_(std::move(output)), obk_(std::move(obk)) {}

  book::BookKind kind_;
  cli::Output output_;
  std::unique_ptr<ObkWriter> obk_;
  std::string bytes_;
  Result<> status_;
};

}  // namespace chuhe::bookmaker
