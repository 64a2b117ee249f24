#pragma once

#include "common/cli/command_line.h"
#include "common/collection/database/hits.h"
#include "common/record/filter.h"
#include "common/record/reader.h"

// The options that every command which reads records has.
namespace chuhe::cli {

/// How a `RecordBatch` reads and filters games.
struct BatchOptions {
  ReadOptions read;
  RecordFilter filter;
  bool unique = false;
  unsigned threads = 1;
  bool quiet = false;         ///< no warnings and no progress
  bool guards_files = false;  ///< for work that replaces its inputs: see `FileReport::guard`
  std::optional<collection::HitOrder> order;
  std::optional<std::size_t> limit;  ///< only this many games are handed on, the first in the order
  /// Reads a named SQLite file that is not a game database. If unset, one is refused.
  Result<> (*read_other_database)(const std::string& path, const RecordSink& sink) = nullptr;
};

/// Adds the options for reading one file: --input-encoding and --game.
std::vector<Option> with_read_options(std::vector<Option> options);
ReadOptions get_read_options(Arguments& arguments);

/// Adds the options for reading many files: those for one, the filters, --threads and --quiet.
std::vector<Option> with_batch_options(std::vector<Option> options);
BatchOptions get_batch_options(Arguments& arguments);

/// Adds --sort, --reverse and --limit, which `get_batch_options` reads for a command that has them.
std::vector<Option> with_order_options(std::vector<Option> options, std::string_view limit_help);

/// Whether any filter is given.
bool selects_games(const Arguments& arguments);

}  // namespace chuhe::cli
