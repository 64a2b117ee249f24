#include "common/cli/table.h"

#include <algorithm>

#include "common/core/utf8.h"
#include "common/system/console.h"

namespace chuhe::cli {

std::size_t cell_width(std::string_view text) {
  std::size_t width = 0;
  for (Character c; (c = first_character(text)).length > 0; text.remove_prefix(c.length))
    width += character_width(c.code);
  return width;
}

std::string padded(std::string_view text, std::size_t width) {
  return std::string(text).append(width - std::min(width, cell_width(text)), ' ');
}

std::string to_table(const std::vector<TextRow>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths;
  std::vector<bool> used;
  for (const TextRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    used.resize(widths.size());
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], cell_width(row[column]));
      if (&row != &rows.front() && !row[column].empty()) used[column] = true;
    }
  }
  std::string text;
  for (const TextRow& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string gap(widths[column] - cell_width(row[column]), ' ');
      const bool to_left = column < alignment.size() && alignment[column] == 'l';
      if (used[column]) text += (to_left ? row[column] + gap : gap + row[column]) + "  ";
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

}  // namespace chuhe::cli
