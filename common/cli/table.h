#pragma once

#include <string>
#include <string_view>
#include <vector>

// Columns of text for a terminal, where a Chinese character is two cells wide.
namespace chuhe::cli {

/// How many columns the text takes.
std::size_t cell_width(std::string_view text);
/// The text, filled up with spaces to the width.
std::string padded(std::string_view text, std::size_t width);

/// The cells of a row.
using TextRow = std::vector<std::string>;

/// The first row has the headings. `alignment` has `l` or `r` for each column, and columns beyond it are right-aligned.
/// A column with nothing under its heading is left out.
std::string to_table(const std::vector<TextRow>& rows, std::string_view alignment);

}  // namespace chuhe::cli
