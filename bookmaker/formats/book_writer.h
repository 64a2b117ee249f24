#pragma once

#include "bookmaker/formats/obk.h"
#include "common/cli/command_line.h"

namespace chuhe::bookmaker {

inline constexpr cli::Option kFormatOption = {"to", "FORMAT",
                                              "dat, obk or polyglot (default: by the extension .dat, .obk or .bin)"};

/// The format that --to names, or else the extension of --output.
std::optional<BookKind> get_book_kind(cli::Arguments& arguments);

bool is_plain_file(const std::string& path);
/// Whether the file is an SQLite database, as an OBK book is.
bool is_database(const std::string& path);

/// Refuses to put a book without entries in the place of a file that holds something.
Result<> check_not_emptied(const std::string& path, std::size_t entries);

/// Writes a book row by row. It appears whole at `commit`, or not at all.
class BookWriter {
 public:
  /// Refuses the name of another kind of file, and to replace an SQLite database, unless it is an OBK book of our
  /// making.
  /// `-` is the standard output.
  static Result<BookWriter> open(const std::string& path, BookKind kind, const std::string& temporary_folder = "");

  /// Except in OBK, rows must come in order of key, with weights that fit 16 bits.
  void add(const Row& row, const ObkDetails& details);
  /// Does all the writing that can be done before the book takes its place.
  Result<> finish();
  Result<> commit();

 private:
  BookWriter(BookKind kind, cli::Output output, std::unique_ptr<ObkWriter> obk)
      : kind_(kind), output_(std::move(output)), obk_(std::move(obk)) {}

  BookKind kind_;
  cli::Output output_;
  std::unique_ptr<ObkWriter> obk_;
  std::string bytes_;
  Result<> status_;
};

}  // namespace chuhe::bookmaker
