#include "league/table.h"

#include <algorithm>

namespace chuhe::league {

std::size_t cell_width(std::string_view text) {
  std::size_t width = 0;
  // From U+3000 on, nearly all is wide.
  for (const unsigned char byte : text) width += byte >= 0xE3 ? 2 : (byte & 0xC0) != 0x80 ? 1 : 0;
  return width;
}

std::string padded(std::string_view text, std::size_t width) {
  return std::string(text).append(width - std::min(width, cell_width(text)), ' ');
}

std::string to_columns(const std::vector<TextRow>& rows, std::size_t name_column) {
  std::vector<std::size_t> widths;
  for (const TextRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], cell_width(row[column]));
  }
  std::string text;
  for (const TextRow& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string gap(widths[column] - cell_width(row[column]), ' ');
      text += (column == name_column ? row[column] + gap : gap + row[column]) + "  ";
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

}  // namespace chuhe::league
