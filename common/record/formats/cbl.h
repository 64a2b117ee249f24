#pragma once

#include "common/record/entry.h"

// XiangQi Bridge's libraries. The two layouts share only their extension.
namespace chuhe {

/// Version 3: a directory, then a CBR record for each game.
Result<> read_cbl(std::string_view bytes, const RecordSink& sink);

/// Version 2: one zlib stream. The offsets of faults count in the inflated data.
Result<> read_old_cbl(std::string_view bytes, std::optional<Encoding> encoding, const RecordSink& sink);

}  // namespace chuhe
