#pragma once

#include "common/record/entry.h"

// Pengfei's XML. The root `n` has the FEN and the tags; each `n` within it has a move and a comment.
namespace chuhe {

bool is_pfc(std::string_view head);

/// `text` is UTF-8. A forum post may hold many games, and its text between them joins their introductions.
void read_pfc(std::string_view text, const RecordSink& sink);

}  // namespace chuhe
