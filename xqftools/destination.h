#pragma once

#include <memory>

#include "common/cli/record_batch.h"
#include "common/record/writer.h"

namespace chuhe::xqftools {

struct ConvertedGame {
  std::size_t file;   ///< among the inputs
  std::size_t index;  ///< from 1 in that file
  std::string_view file_prefix;
  std::string_view bytes;
};

/// Where converted games go. They arrive in the order of the input.
class Destination {
 public:
  virtual ~Destination() = default;

  virtual Result<> add(const ConvertedGame& game) = 0;
  /// Says that something of the current input is missing from its output.
  virtual void note_loss() {}
  virtual Result<> end_file(std::size_t /*file*/, const cli::FileReport& /*report*/) { return {}; }
  virtual Result<> finish() { return {}; }

  /// If so, any error ends the work.
  virtual bool is_one_file() const { return false; }
  /// How many have been written.
  std::size_t games() const { return games_; }

 protected:
  std::size_t games_ = 0;
};

using MadeDestination = Result<std::unique_ptr<Destination>>;

/// All games in one file, or on the standard output for `-`.
MadeDestination to_one_file(const std::string& path, const cli::Inputs& inputs, OutputFormat format);
/// A file per input, or per game, below a folder.
MadeDestination to_folder(const std::string& folder, const cli::Inputs& inputs, OutputFormat format,
                          bool file_per_game);
/// Each PGN file replaced by its conversion, unless that would lose anything, or the file has changed since it was
/// read. The batch must guard its files.
MadeDestination to_same_files(const cli::Inputs& inputs);

}  // namespace chuhe::xqftools
