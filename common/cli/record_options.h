#pragma once

#include "common/cli/command_line.h"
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
};

/// Adds the options for reading one file: --input-encoding and --game.
std::vector<Option> with_read_options(std::vector<Option> options);
ReadOptions get_read_options(Arguments& arguments);

/// Adds the options for reading many files: those for one, the filters, --threads and --quiet.
std::vector<Option> with_batch_options(std::vector<Option> options);
BatchOptions get_batch_options(Arguments& arguments);

/// Whether any filter is given.
bool selects_games(const Arguments& arguments);

}  // namespace chuhe::cli
