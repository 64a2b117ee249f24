#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/notation/relative_move.h"

// Chinese notation: 炮二平五, 马８进７.
namespace chuhe {

enum class Script : std::uint8_t { Simplified, Traditional };

/// Red's numbers are Chinese numerals, and Black's full-width digits.
std::string to_chinese(const RelativeMove& move, Color mover, Script script = Script::Simplified);

/// Takes a move off the front of `text`, in either script and with either side's characters. Moves need no space
/// between them, so the rest is left.
std::optional<RelativeMove> take_chinese(std::string_view& text);

/// Likewise for a move with blanks inside, as in `马 8 进 7`. `joined` gets its characters without them.
std::optional<RelativeMove> take_spaced_chinese(std::string_view& text, std::string& joined);

/// Whether a word that is no move was probably meant as one, such as 马８进 or 泡二平五.
bool resembles_chinese_move(std::string_view word);

}  // namespace chuhe
