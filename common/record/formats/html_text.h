#pragma once

#include <string>
#include <string_view>

// A saved web page that has its game as text.
namespace chuhe {

bool is_html(std::string_view head);

/// The text that a browser shows: a line for each paragraph or row, without scripts and styles.
std::string text_of_html(std::string_view html);

/// Spells text, or an attribute's value, so that a browser and `text_of_html` both give it back.
std::string escape_html(std::string_view text);

}  // namespace chuhe
