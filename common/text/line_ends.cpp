#include "common/text/line_ends.h"

#include <algorithm>

namespace chuhe {
namespace {

/// The length of the line end that starts at `at`, or 0.
std::size_t line_end_length(std::string_view text, std::size_t at) {
  if (text[at] != '\r') return text[at] == '\n' ? 1 : 0;
  const std::string_view rest = text.substr(at);
  return rest.starts_with("\r\n") ? 2 : rest.starts_with("\r\r\n") ? 3 : 1;
}

}  // namespace

std::string with_line_ends(std::string_view text, std::string_view line_end) {
  std::string changed;
  changed.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    if (const std::size_t length = line_end_length(text, at)) {
      changed += line_end;
      at += length;
    } else {
      changed += text[at++];
    }
  }
  return changed;
}

std::size_t count_line_ends(std::string_view text) {
  if (text.find('\r') == std::string_view::npos) return std::ranges::count(text, '\n');
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t length = line_end_length(text, at);
    count += length > 0 ? 1 : 0;
    at += length > 0 ? length : 1;
  }
  return count;
}

}  // namespace chuhe
