#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/notation/move_text.h"
#include "common/record/record.h"

// Games as one file for the user to download.
namespace chuhe::web {

/// A file, and what its format could not hold.
struct ExportedFile {
  std::string bytes;
  std::string extension;  ///< with its dot
  std::vector<std::string> warnings;
};

/// `format` is any but pdf. If it holds only one game and there are more, the file is a ZIP
/// archive. A game that the format cannot hold is left out with a warning. Fails if no game is left. `language`, such
/// as `zh-TW`, is that of a web page's labels where its reader's browser asks for none that we have.
Result<ExportedFile> export_games(std::span<const AnyRecord* const> games, std::string_view format, Notation notation,
                                  std::string_view language);

/// A name for the game's file, without an extension, that is safe on every system. Never empty.
std::string file_stem(const AnyRecord& record);

}  // namespace chuhe::web
