#pragma once

#include "league/event/settings.h"
#include "league/fastchess/output_options.h"

// The command line of fastchess and cutechess-cli, in the league's own words.
namespace chuhe::league::fastchess {

/// What such a command line asks for.
struct Translation {
  Format format = Format::Match;
  std::vector<std::string> words;  ///< the options of `league match`
  std::string database_stem;       ///< if not empty, a database without a given name is named after this path
  OutputOptions output;
  std::vector<std::string> notes;  ///< about flags that have no effect here
};

/// Whether a word is a flag with one dash, such as `-engine`, and not a negative number.
bool is_flag(std::string_view word);

/// Options with two dashes are passed on as they are. Reads the first opening, if that is to tell the game.
Result<Translation> translate_flags(std::span<const std::string> words);

}  // namespace chuhe::league::fastchess
