#pragma once

#include "common/record/entry.h"
#include "common/record/writer.h"
#include "common/text/byte_source.h"

namespace boost::json {
class object;
}

namespace chuhe {

/// Rises only if a member changes its meaning or goes; new members may come at any time.
inline constexpr int kJsonRecordVersion = 1;

/// One line, with the tree as a flat list in pre-order. docs/records.md describes it.
template <Game G>
std::string write_json(const Record<G>& record, const RecordOrigin& origin);

/// Whether a file starts with a JSON object, or with an array of them.
bool is_json(std::string_view head);
/// Whether such a file looks like one of ours.
bool has_json_record_members(std::string_view head);

/// Reads games that follow each other or stand in an array, in any layout.
Result<> read_json(ByteSource& source, const RecordSink& sink);

/// Reads one game, and ignores the members that it does not know. Fails rather than leave anything out.
Result<AnyRecord> read_json_record(const boost::json::object& game);

}  // namespace chuhe
