#pragma once

#include "common/cli/output.h"
#include "common/cli/table.h"
#include "common/collection/game_summary.h"
#include "common/core/translation.h"
#include "common/record/ecco/ecco.h"
#include "common/record/filter.h"

// The list that `find` prints.
namespace chuhe::xqftools {

/// The first row of a table, in the user's language.
cli::TextRow to_headings(std::initializer_list<Phrase> headings);

/// What is listed of a hit.
struct HitRow {
  std::size_t number = 0;
  std::string file;
  bool is_chess = false;
  collection::GameSummary summary;
  std::string title;
  std::string code;
  std::string opening;
  std::size_t plies = 0;
  int ply = kNoPly;
};

HitRow to_hit_row(const AnyRecord& record, std::size_t number, int ply, std::string_view file);

enum class ListFormat : std::uint8_t { Table, Json, Csv };

/// JSON and CSV are written as they come. A table waits for all its rows, to know its widths.
class HitList {
 public:
  /// A table has a column for the file only if `names_files`, or for a game that has nothing else to go by.
  HitList(cli::Output output, ListFormat format, bool is_terminal, bool names_files);

  Result<> add(const HitRow& row);
  std::size_t size() const { return size_; }
  /// Only a table gets the `totals`.
  Result<> finish(std::string_view totals);

 private:
  std::string csv_head() const;

  cli::Output output_;
  ListFormat format_;
  bool is_terminal_;
  bool names_files_;
  std::size_t size_ = 0;
  std::vector<cli::TextRow> table_;
};

}  // namespace chuhe::xqftools
