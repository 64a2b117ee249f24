#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/notation/scanning.h"
#include "common/record/record.h"

// The small pieces of PGN, as functions of the text ahead. Full-width punctuation counts as its ASCII form.
namespace chuhe {

/// Whether the text starts with `[Name "` or a looser form that can only be a tag, after any blanks.
bool starts_with_tag(std::string_view text);
/// Whether the text is the last bytes of a file that was cut within a tag's name.
bool is_cut_tag(std::string_view text);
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

/// Whether what follows a `(` is a variation. Some writers put remarks in parentheses.
bool starts_variation(std::string_view text);

/// PGN has no way to put a brace in a comment. Ours are written as `&#123;` and `&#125;`, which harms no other reader.
std::string escape_comment(std::string_view comment);
std::string unescape_comment(std::string_view comment);

}  // namespace chuhe
