#pragma once

#include <string>
#include <string_view>
#include <vector>

// Columns of text for a terminal, where a Chinese character is two cells wide.
namespace chuhe::cli {

std::size_t cell_width(std::string_view text);
/// With spaces after it, up to the width.
std::string padded(std::string_view text, std::size_t width);

using TextRow = std::vector<std::string>;

/// The first row has the headings. `alignment` has `l` or `r` for each column, and further ones go to the right.
/// A column with nothing under its heading is left out.
std::string to_table(const std::vector<TextRow>& rows, std::string_view alignment);

}  // namespace chuhe::cli
