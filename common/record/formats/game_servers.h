#pragma once

#include "common/record/entry.h"
#include "common/record/format.h"

// The files that game servers' clients save: one game each, from the usual start, without variations.
namespace chuhe {

/// MoveSky's MXQ.
RecordEntry read_mxq(std::string_view bytes, std::optional<Encoding> encoding);

/// QQ's CHE.
bool is_che(std::string_view text);
RecordEntry read_che(std::string_view text);

/// Ourgame's CHN and the two CCM, which are arrays of plies without a signature. They are told by their size and first
/// move; with their own `extension` (lower case, without the dot) a wrong size is taken for truncation.
std::optional<RecordFormat> detect_server_format(std::string_view bytes, std::string_view extension);
RecordEntry read_server_game(std::string_view bytes, RecordFormat format, std::optional<Encoding> encoding);

}  // namespace chuhe
