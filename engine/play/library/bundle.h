#pragma once

#include "common/record/record.h"

// Files that are opened together come as a bundle: a line of JSON, `[[name, bytes], ...]`, and then those files' bytes.
namespace chuhe::web_play {

/// How many games can be opened together.
inline constexpr std::size_t kMaxGames = 200'000;

/// A game of a library, and where it came from.
struct Chapter {
  AnyRecord record;
  std::string file_name;    ///< empty if the bundle has one file
  bool is_damaged = false;  ///< a part of it could not be read
};

/// What was found in a bundle.
struct OpenedFiles {
  std::vector<Chapter> chapters;    ///< one at least
  std::vector<std::string> faults;  ///< the first few
};

/// A file's name is a hint and a label, and is never opened. Fails if there is no game at all.
Result<OpenedFiles> read_bundle(std::string_view bundle);
std::string bundle_of(std::string_view name, std::string_view bytes);

/// A record that starts from a FEN, with the moves in coordinates that follow it. The FEN tells the game. Unlike the
/// record reader, this refuses an invalid position.
Result<AnyRecord> record_from_fen(std::string_view text);

}  // namespace chuhe::web_play
