#pragma once

#include <string>
#include <string_view>

// How DhtmlXQ spells text.
namespace chuhe {

/// Resolves `||` for a line end, `\uXXXX` and its two other spellings, and HTML's entities and `<br>`.
std::string unescape_dhtmlxq(std::string_view value);

/// Spells text so that it reads back the same, and so that no forum or browser takes it for markup.
std::string escape_dhtmlxq(std::string_view text);

/// The letters and digits of a value, without those of HTML tags and entities.
std::string without_markup(std::string_view value);

}  // namespace chuhe
