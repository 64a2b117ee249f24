#pragma once

#include <optional>
#include <string_view>

#include "common/text/byte_source.h"

namespace chuhe {

enum class RecordFormat : std::uint8_t {
  Pgn,   ///< also WXF files
  Text,  ///< moves or positions without tags, in a file that is not named as PGN. It shows only in reading
  Table,
  Html,
  Xqf,
  Cbr,
  Cbl,
  OldCbl,
  Cbf,
  Pfc,
  DhtmlXq,
  Mxq,
  Che,
  Chn36,
  Chn32,
  Ccm9,
  Ccm7,
};

/// Whether the name has an extension that record files have. Content alone decides what a file is.
bool has_record_extension(std::string_view path);

bool has_pgn_extension(std::string_view path);

/// Tells the format from the content, and takes nothing from the source. `path` may be empty; it only helps with the
/// game servers' formats, which have no signature. Any other text is taken for PGN. The error names what the file is.
Result<RecordFormat> detect_format(ByteSource& source, std::string_view path);

}  // namespace chuhe
