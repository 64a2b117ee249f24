#pragma once

#include <optional>
#include <string_view>

#include "common/text/byte_source.h"

namespace chuhe {

/// A kind of file that games can be read from. docs/records.md says which program makes each.
enum class RecordFormat : std::uint8_t {
  Pgn,   ///< also WXF files
  Text,  ///< moves or positions without tags, in a file that is not named as PGN. Only `read_records` gives it
  Table,
  Html,
  Json,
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

/// Detects the format from the content, without consuming the source. Text in no other format counts as PGN. `path` may
/// be empty: it only helps with the game servers' formats, which have no signature. The error says what the file is.
Result<RecordFormat> detect_format(ByteSource& source, std::string_view path);

}  // namespace chuhe
