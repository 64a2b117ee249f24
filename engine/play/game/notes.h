#pragma once

#include <span>

#include "common/record/record.h"

// What the user writes into a record. Text from the page is checked like any other.
namespace chuhe::web_play {

/// Replaces what a person wrote. Commands and a review's lines stay.
void set_comment_text(std::string& comment, std::string_view text);
void set_comment_shapes(std::string& comment, std::span<const std::string_view> shapes);

/// PGN's glyphs up to this one judge the move.
inline constexpr int kLastMoveGlyph = 6;
/// Replaces `!`, `?` and their like; 0 removes them.
void set_move_glyph(Annotation& annotation, int glyph);

/// The tags as the user has entered them, without the empty ones. A name that is not among `old` must suit PGN.
Result<Tags> checked_tags(std::span<const Tag> entered, const Tags& old);

}  // namespace chuhe::web_play
