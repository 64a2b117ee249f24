#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/notation/characters.h"
#include "common/record/record.h"

// The small pieces of PGN, as functions of the text ahead. Full-width punctuation counts as its ASCII form.
namespace chuhe {

/// The annotation glyphs 1 to 6.
inline constexpr std::string_view kMoveSigns[] = {"!", "?", "!!", "??", "!?", "?!"};

/// The first character, narrowed.
constexpr Character first_narrow(std::string_view text) {
  if (!text.empty() && std::uint8_t(text[0]) < 0x80) return {char32_t(text[0]), 1};
  const Character character = first_character(text);
  return {to_narrow(character.code), character.length};
}

/// The text up to its first line end.
std::string_view first_line(std::string_view text);

/// Whether the text starts with `[Name "` or a looser form that can only be a tag, after any blanks.
bool starts_with_tag(std::string_view text);
/// The tag that a line such as `红方: 胡荣华` or `FEN: ...` stands for.
std::optional<Tag> parse_labelled_line(std::string_view line);
/// A game may have neither moves nor a result. The next one then shows by repeating its first tag, or `Event`.
bool opens_next_game(std::string_view tag_name, std::span<const Tag> earlier);

struct ParsedTag {
  Tag tag;
  std::size_t length = 0;
  bool closed = false;  ///< if not, the value is the rest of the line
};

/// Reads what starts with `[`. Real files leave quotes within the value unescaped, or the value unquoted, or break it
/// over lines. None if there is no name.
std::optional<ParsedTag> parse_tag(std::string_view text);

/// The length of the move number, with its dots, that the text starts with; or 0.
std::size_t move_number_length(std::string_view text);
/// The length of the move, sign or result that the text starts with.
std::size_t word_length(std::string_view text);
bool starts_with_move(std::string_view text);
/// Spells a figurine as its letter, and takes off a glued `e.p.` or a sign such as `+-`, whose glyph it gives.
std::optional<std::uint8_t> reduce_to_move(std::string& word);
/// The glyph of a sign such as `!?` or `+/-`, or of `$14`.
std::optional<std::uint8_t> parse_glyph(std::string_view word);

/// Where moves begin in a line that no tag has announced, if they do: the line may be a title or an advertisement.
/// With `numbered`, only a line that starts with move 1 counts.
std::optional<std::size_t> find_movetext(std::string_view line, bool numbered);
/// Whether what follows a `(` is a variation. Some writers put remarks in parentheses.
bool starts_variation(std::string_view text);

/// PGN has no way to put a brace in a comment. Ours are written as `&#123;` and `&#125;`, which harms no other reader.
std::string escape_comment(std::string_view comment);
std::string unescape_comment(std::string_view comment);

}  // namespace chuhe
