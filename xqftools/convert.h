#pragma once

#include "common/cli/command_line.h"
#include "common/record/writer.h"

namespace chuhe::xqftools {

/// What the name that the program was started under implies.
struct ConvertDefaults {
  OutputFormat format = OutputFormat::Pgn;
  bool ecco = false;
  bool keep_notation = false;   ///< write PGN in the notation that it was read in
  bool output_operand = false;  ///< take `INPUT OUTPUT` too
};

Result<int> convert(cli::Arguments& arguments, const ConvertDefaults& defaults);

}  // namespace chuhe::xqftools
