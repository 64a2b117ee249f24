#pragma once

#include <string>
#include <string_view>
#include <vector>

// Columns of text for a terminal, where a Chinese character is two cells wide.
namespace chuhe::league {

std::size_t cell_width(std::string_view text);
/// With spaces after it, up to the width.
std::string padded(std::string_view text, std::size_t width);

using TextRow = std::vector<std::string>;

/// Aligns the column of names to the left, and the others to the right.
std::string to_columns(const std::vector<TextRow>& rows, std::size_t name_column);

}  // namespace chuhe::league
