#pragma once

#include "common/record/entry.h"
#include "common/record/writer.h"

// XQStudio's format: a header of 1024 bytes, then the tree. From version 11 it is enciphered.
namespace chuhe {

/// Reads the one game of a file. `decode_xqf_move` in xqf.cpp turns two bytes into a move.
RecordEntry read_xqf(std::string_view bytes, std::optional<Encoding> encoding);

/// Writes version 10, which holds the whole tree and which every reader takes.
Result<WrittenRecord> write_xqf(const Record<Xiangqi>& record, Encoding encoding);

}  // namespace chuhe
