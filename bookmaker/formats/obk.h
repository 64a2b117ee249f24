#pragma once

#include <vector>

#include "common/bookmaking/obk_keys.h"
#include "common/bookmaking/rows.h"
#include "common/cli/output.h"
#include "common/store/database.h"
#include "common/system/temporary_file.h"

// OBK, the SQLite book of BingHe and other Chinese GUIs.
namespace chuhe::bookmaker {

/// A key with its top bit set is stored as the REAL of the same bits. Where that is a whole number, SQLite may have
/// turned it into this INTEGER.
std::optional<std::uint64_t> obk_alias(std::uint64_t key);

/// All that was read from an OBK book.
struct ObkContents {
  std::vector<book::Row> rows;
  std::vector<book::ObkDetails> details;
  std::size_t keyless = 0;  ///< rows whose key SQLite cannot give, or that have no move
};

/// Opens the file for reading only. It also takes YFK, which has no notes, and the pfBook of Pengfei.
Result<ObkContents> read_obk(const std::string& path);

/// Whether `ObkWriter` made the file.
bool is_our_obk(const std::string& path);

/// Makes a new book in a temporary file.
class ObkWriter {
 public:
  static Result<std::unique_ptr<ObkWriter>> create(const std::string& temporary_folder);
  ObkWriter(TemporaryFile file, store::Database database);

  void add(const book::Row& row, const book::ObkDetails& details);
  /// Completes the book, and writes its bytes.
  Result<> copy_to(cli::Output& output);

 private:
  TemporaryFile file_;
  store::Database database_;
  store::Statement insert_;
  std::optional<store::Statement> insert_weight_;  // once a row has a score
};

}  // namespace chuhe::bookmaker
