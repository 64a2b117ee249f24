#pragma once

#include "common/record/pgn/parser.h"

namespace chuhe {

/// Reads PGN and other text records. Returns whether any game had tags.
Result<bool> read_pgn(ByteSource& source, const ReadOptions& options, const RecordSink& sink);

/// Fails if reading the source did, or if it had no game.
Result<> check_end_of_text(const ByteSource& source, bool has_games);
/// PGN, or plain text.
RecordFormat format_of_text(bool has_tags, std::string_view path);

/// Plays a parsed game's moves, in the dialect and from the side that fit them. It takes the game's tags.
RecordEntry to_entry(PgnGame& game, const ReadOptions& options);

}  // namespace chuhe
