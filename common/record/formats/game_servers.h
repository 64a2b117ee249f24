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

/// Ourgame's CHN and the two CCM are arrays of plies without a signature, so their size and first move identify them.
/// If `extension` (lower case, without the dot) is the format's own, a file of the wrong size counts as truncated.
std::optional<RecordFormat> detect_server_format(std::string_view bytes, std::string_view extension);
RecordEntry read_server_game(std::string_view bytes, RecordFormat format, std::optional<Encoding> encoding);

}  // namespace chuhe
