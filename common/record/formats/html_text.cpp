#include "common/record/formats/html_text.h"

#include "common/core/strings.h"
#include "common/notation/scanning.h"
#include "common/record/formats/dhtmlxq/escapes.h"

namespace chuhe {

bool is_html(std::string_view head) {
  const std::string start = to_lower(trim(head.substr(0, 256)));
  return start.starts_with("<!doctype html") || start.starts_with("<html");
}

std::string escape_html(std::string_view text) {
  std::string html;
  for (std::size_t at = 0; at < text.size(); ++at) {
    // Besides HTML's own signs, those that start DhtmlXQ's fields and escapes.
    const std::string_view special = text.substr(at + 1).starts_with('u') ? "&<>\"[|\\%_" : "&<>\"[|";
    if (special.find(text[at]) == std::string_view::npos)
      html += text[at];
    else
      html += fmt::format("&#{};", int(text[at]));
  }
  return html;
}

std::string text_of_html(std::string_view html) {
  constexpr std::string_view kBlocks[] = {"br", "p", "div", "tr", "li", "h1", "h2", "h3", "h4", "title", "pre"};
  const std::string lower = to_lower(html);
  std::string text;
  for (std::size_t at = 0; at < html.size();) {
    const std::size_t open = std::min(html.find('<', at), html.size());
    text += unescape_dhtmlxq(html.substr(at, open - at));
    if (open == html.size()) break;
    std::string_view tag = std::string_view(lower).substr(open + 1);
    const bool closes = take_character(tag, '/');
    if (!tag.starts_with('!') && !is_letter_code(first_narrow(tag).code)) {
      text += html[open];
      at = open + 1;
      continue;
    }
    const bool is_comment = tag.starts_with("!--");
    const std::string_view name = take_while(tag, [](char32_t c) { return is_letter_code(c) || is_digit_code(c); });
    const bool is_hidden = !closes && (name == "script" || name == "style");
    const std::size_t last = is_comment  ? lower.find("-->", open)
                             : is_hidden ? lower.find(fmt::format("</{}", name), open)
                                         : open;
    at = std::min(lower.find('>', last), html.size()) + 1;
    if (name == "td") text += ' ';
    if (std::ranges::find(kBlocks, name) != std::end(kBlocks) && !text.empty() && !text.ends_with('\n')) text += '\n';
  }
  return text;
}

}  // namespace chuhe
