#pragma once

#include <string>

#include "common/language/language.h"
#include "common/record/writer.h"

// A web page on which games can be stepped through. It is its head, and then the bytes of each game.
namespace chuhe::web {

/// The labels are in the reader's language, or in `fallback` if we have none of those that the browser asks for.
std::string game_page_head(Language fallback = Language::English);

/// Like `write_record`, but a game in HTML also gets what the page's board needs, and a review becomes prose where the
/// format's readers would show its commands.
Result<WrittenRecord> write_game(const AnyRecord& record, const WriteOptions& options, const RecordOrigin& origin);

}  // namespace chuhe::web
