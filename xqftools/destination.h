#pragma once

#include <memory>

#include "common/cli/record_batch.h"
#include "xqftools/binder.h"

namespace chuhe::xqftools {

/// Where converted games go. They arrive in the order of the input.
class Destination {
 public:
  virtual ~Destination() = default;

  virtual Result<> add(const ConvertedGame& game) = 0;
  /// For a command that makes games of its own: writes one in the format, and adds it. Losses are not reported.
  Result<> add_record(const AnyRecord& record, const WriteOptions& options);
  /// Says that something of the current input is missing from its output.
  virtual void note_loss() {}
  virtual Result<> end_file(std::size_t /*file*/, const cli::FileReport& /*report*/) { return {}; }
  virtual Result<> finish() { return {}; }

  /// Whether all games go to one file. If so, any error in writing stops the conversion.
  virtual bool is_one_file() const { return false; }
  /// How many games have been written.
  std::size_t games() const { return games_; }

 protected:
  std::size_t games_ = 0;
};

/// A destination, or why it cannot be used.
using DestinationResult = Result<std::unique_ptr<Destination>>;

/// All games in one file, or on the standard output for `-`.
DestinationResult to_one_file(const std::string& path, const cli::Inputs& inputs, const Binding& binding);
/// A file per input, or per game, below a folder.
DestinationResult to_folder(const std::string& folder, const cli::Inputs& inputs, const Binding& binding,
                            bool file_per_game);
/// Replaces each PGN file by its conversion, unless that would lose anything, or the file has changed since it was
/// read. `BatchOptions::guards_files` must be set.
DestinationResult to_same_files(const cli::Inputs& inputs);

}  // namespace chuhe::xqftools
