#include "common/record/record.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/text/line_ends.h"

namespace chuhe {

const Tag* Tags::find(std::string_view name) const {
  for (const Tag& tag : tags_)
    if (tag.name.size() == name.size() && equal_ignoring_case(tag.name, name)) return &tag;
  return nullptr;
}

std::string_view Tags::operator[](std::string_view name) const {
  const Tag* tag = find(name);
  return tag ? tag->value : std::string_view();
}

void Tags::add(Tag tag) {
  constexpr std::size_t kUsualCount = 16;
  if (tags_.empty()) tags_.reserve(kUsualCount);
  // Written out, zero bytes would pass for UTF-16.
  std::ranges::replace(tag.value, '\0', ' ');
  tags_.push_back(std::move(tag));
}

void Tags::set(std::string_view name, std::string_view value) {
  std::string line = with_line_ends(value, " ");
  std::ranges::replace(line, '\0', ' ');
  line = std::string(trim(line));
  if (line.empty())
    std::erase_if(tags_, [&](const Tag& tag) { return equal_ignoring_case(tag.name, name); });
  else if (const Tag* tag = find(name))
    tags_[tag - tags_.data()].value = std::move(line);
  else
    add({std::string(name), std::move(line)});
}

std::optional<Outcome> parse_outcome(std::string_view text) {
  static const std::vector<std::string_view> spellings[] = {
      split_words("* 未知 多结果 多結果"),
      split_words("1-0 1:0 红胜 红先胜 红方胜 先胜 黑负 紅勝 紅先勝 紅方勝 先勝 黑負 "
                  "红方获胜 紅方獲勝 黑方认负 黑方認負 Đỏthắng Tiênthắng tiênthắng đỏthắng"),
      split_words("0-1 0:1 黑胜 红先负 黑方胜 先负 红负 黑勝 紅先負 黑方勝 先負 紅負 "
                  "黑方获胜 黑方獲勝 红方认负 紅方認負 Đenthắng Hậuthắng hậuthắng đenthắng"),
      split_words("1/2-1/2 1/2 ½-½ 0.5-0.5 和 和棋 和局 红先和 先和 紅先和 Hòa Hoà hòa hoà")};
  std::string word = to_narrow(text);
  std::erase_if(word, is_space);
  for (std::size_t outcome = 0; outcome < std::size(spellings); ++outcome)
    if (std::ranges::find(spellings[outcome], word) != spellings[outcome].end()) return Outcome(outcome);
  return std::nullopt;
}

void append_comment(std::string& comment, std::string_view text) {
  std::string lines = with_line_ends(text, "\n");
  std::erase(lines, '\0');
  if (trim(to_narrow(lines)).empty()) return;
  comment.append(comment.empty() ? "" : "\n").append(trim(lines));
}

}  // namespace chuhe
