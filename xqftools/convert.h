#pragma once

#include "common/cli/command_line.h"
#include "common/record/writer.h"

namespace chuhe::xqftools {

/// How the editing of a game went.
struct EditReport {
  std::vector<std::string> remarks;  ///< for the standard error
  std::optional<Error> error;        ///< the game is written all the same, as it was
  bool fatal = false;                ///< the error ends the work
};

/// Changes a game before it is written. It is called on any thread.
using Edit = std::function<EditReport(AnyRecord& record, const WriteOptions& options)>;

/// What the command, or the name that the program was started under, implies.
struct ConvertDefaults {
  OutputFormat format = OutputFormat::Pgn;
  bool ecco = false;
  bool keep_notation = false;   ///< write PGN in the notation that it was read in
  bool output_operand = false;  ///< take `INPUT OUTPUT` too
  Edit edit;
};

Result<int> convert(cli::Arguments& arguments, const ConvertDefaults& defaults);

}  // namespace chuhe::xqftools
