#pragma once

#include "common/record/reader.h"

namespace chuhe {

/// Streams PGN in any dialect, of either game. Only one game is in memory at a time.
Result<> read_pgn(ByteSource& source, const ReadOptions& options, const RecordSink& sink);

}  // namespace chuhe
