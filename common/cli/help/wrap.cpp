#include "common/cli/help/wrap.h"

#include <vector>

#include "common/cli/table.h"
#include "common/core/strings.h"
#include "common/core/utf8.h"

namespace chuhe::cli {
namespace {

bool may_break_between(char32_t before, char32_t after) {
  constexpr std::u32string_view kClosing = U"，。、；：？！）》」』】”’…％,.;:?!)]%";
  constexpr std::u32string_view kOpening = U"（《「『【“‘([";
  constexpr char32_t kFirstHan = 0x2E80;
  return (before >= kFirstHan || after >= kFirstHan) && kClosing.find(after) == std::u32string_view::npos &&
         kOpening.find(before) == std::u32string_view::npos;
}

/// The parts of a word that must each stay on one line.
std::vector<std::string_view> unbreakable_parts(std::string_view word) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  char32_t before = 0;
  for (std::size_t at = 0; at < word.size();) {
    const Character next = first_character(word.substr(at));
    if (at > 0 && may_break_between(before, next.code)) {
      parts.push_back(word.substr(start, at - start));
      start = at;
    }
    before = next.code;
    at += next.length;
  }
  parts.push_back(word.substr(start));
  return parts;
}

}  // namespace

std::string wrapped(std::string_view text, std::size_t indent, std::size_t width) {
  std::string lines;
  std::size_t column = indent;
  for (const std::string_view word : split_words(text)) {
    std::string_view gap = " ";
    for (const std::string_view part : unbreakable_parts(word)) {
      if (column > indent) {
        const bool fits = column + gap.size() + cell_width(part) <= width;
        lines += fits ? std::string(gap) : '\n' + std::string(indent, ' ');
        column = fits ? column + gap.size() : indent;
      }
      lines += part;
      column += cell_width(part);
      gap = "";
    }
  }
  return lines + '\n';
}

}  // namespace chuhe::cli
