#pragma once

#include "common/cli/command_line.h"
#include "common/notation/move_text.h"
#include "common/rules/history.h"

// The position that a command is asked about, and how its moves are shown.
namespace chuhe::cli {

inline constexpr Option kNotationOption = {"notation", "NAME", "chinese (default), traditional, wxf, san or iccs"};
inline Notation get_notation(Arguments& arguments) {
  return arguments.get("notation", parse_notation).value_or(Notation::Chinese);
}

/// --fen and --moves, then `options`.
std::vector<Option> with_position_options(std::vector<Option> options);

/// The game that --fen and --moves give. `fen_note` follows the error about a FEN.
template <Game G>
Result<History<G>> get_position(const Arguments& arguments, std::string_view fen_note = "");

Result<Color> parse_side(std::string_view text);

}  // namespace chuhe::cli
