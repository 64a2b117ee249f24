#pragma once

#include "common/record/reader.h"

// A spreadsheet's CSV or TSV, with a game or a position in each row. Its heading names a column of moves or of FENs,
// and the other columns are tags.
namespace chuhe {

/// Whether one of the first lines of UTF-8 text is such a heading.
bool is_table(std::string_view head);

Result<> read_table(ByteSource& source, const ReadOptions& options, const RecordSink& sink);

}  // namespace chuhe
