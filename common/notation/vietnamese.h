#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/notation/relative_move.h"

// Vietnamese notation: `P2-5 M8.7`, or in words `Pháo 2 bình 5`. It is the Chinese one in other signs.
namespace chuhe {

/// The short form. It has no spelling for an ordinal or a promotion.
std::string to_vietnamese(const RelativeMove& move);
/// A legal move in the short form, or in ICCS where that has no name for it.
std::string to_vietnamese(const Diagram<Xiangqi>& pos, Xiangqi::Move move);

/// Takes a move in either form off the front of `text`. Words may be in any letter case, and lack their accents.
std::optional<RelativeMove> take_vietnamese(std::string_view& text);
/// Reads a text that is one move.
std::optional<RelativeMove> parse_vietnamese(std::string_view text);

/// Whether the text starts with the name of a piece and a digit, as a move in words does.
bool resembles_vietnamese_move(std::string_view text);

}  // namespace chuhe
