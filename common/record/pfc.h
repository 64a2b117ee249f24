#pragma once

#include "common/record/entry.h"

// Pengfei's XML. The root `n` has the FEN and the tags; each `n` within it has a move and a comment.
namespace chuhe {

bool is_pfc(std::string_view head);

/// `text` is UTF-8.
RecordEntry read_pfc(std::string_view text);

}  // namespace chuhe
