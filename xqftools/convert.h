#pragma once

#include "common/cli/command_line.h"
#include "common/record/writer.h"

namespace chuhe::xqftools {

/// What an `Edit` has to report about one game.
struct EditReport {
  std::vector<std::string> remarks;  ///< for the standard error
  std::optional<Error> error;        ///< if set, the game is written unchanged
  bool fatal = false;                ///< the error stops the whole conversion
};

/// Changes a game before it is written. It is called on any thread.
using Edit = std::function<EditReport(AnyRecord& record, const WriteOptions& options)>;

/// How `annotate` and ElephantEye's names, such as `addecco`, differ from plain `convert`.
struct ConvertDefaults {
  OutputFormat format = OutputFormat::Pgn;
  bool ecco = false;
  bool keep_notation = false;   ///< write PGN in the notation that it was read in
  bool output_operand = false;  ///< take `INPUT OUTPUT` too
  Edit edit;
};

/// Converts the records that the command line names, and returns the exit status.
Result<int> convert(cli::Arguments& arguments, const ConvertDefaults& defaults);

}  // namespace chuhe::xqftools
