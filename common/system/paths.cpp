#include "common/system/paths.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/core/utf8.h"

namespace chuhe {
namespace {

bool matches_wildcards(std::string_view pattern, std::string_view name) {
  if (name.starts_with('.') && !pattern.starts_with('.')) return false;
  // After a mismatch, the last star takes one more character.
  std::optional<std::pair<std::string_view, std::string_view>> after_star;
  while (!name.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      after_star = {pattern, name};
    } else if (!pattern.empty() && (pattern[0] == '?' || to_lower(pattern[0]) == to_lower(name[0]))) {
      name.remove_prefix(pattern[0] == '?' ? first_character(name).length : 1);
      pattern.remove_prefix(1);
    } else if (after_star) {
      after_star->second.remove_prefix(first_character(after_star->second).length);
      std::tie(pattern, name) = *after_star;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

/// `folder` is empty or ends with a slash.
void add_matches(const std::string& folder, std::string_view pattern, std::vector<std::string>& found) {
  const std::size_t wildcard = pattern.find_first_of("*?");
  if (wildcard == std::string_view::npos) {
    if (std::string path = folder + std::string(pattern); file_exists(path)) found.push_back(std::move(path));
    return;
  }
  const std::size_t start = pattern.rfind('/', wildcard) + 1;
  const std::size_t end = std::min(pattern.find('/', wildcard), pattern.size());
  const std::string above = folder + std::string(pattern.substr(0, start));
  std::error_code error;
  for (std::filesystem::directory_iterator entry(above.empty() ? "." : above, error), last; entry != last;
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (!matches_wildcards(pattern.substr(start, end - start), name)) continue;
    if (end == pattern.size())
      found.push_back(above + name);
    else
      add_matches(above + name + '/', pattern.substr(end + 1), found);
  }
}

}  // namespace

std::string with_slashes(std::string path) {
  if (!kOnWindows) return path;
  // In "my games\" the backslash escapes the quote. No file's name has a quote.
  if (std::ranges::count(path, '"') == 1 && path.ends_with('"')) path.back() = '/';
  // The prefix of long paths needs its backslashes, and would read as a wildcard.
  if (path.starts_with(R"(\\?\UNC\)")) path.erase(1, 6);
  if (path.starts_with(R"(\\?\)")) path.erase(0, 4);
  std::ranges::replace(path, '\\', '/');
  return path;
}

std::vector<std::string> expand_wildcards(const std::string& pattern) {
  std::vector<std::string> found;
  add_matches("", pattern, found);
  if (found.empty()) return {pattern};
  std::ranges::sort(found);
  return found;
}

std::string fit_for_file_name(std::string text) {
  constexpr std::string_view kForbidden = R"(/\:*?"<>|)";
  std::ranges::replace_if(
      text, [&](char c) { return std::uint8_t(c) < ' ' || kForbidden.find(c) != std::string_view::npos; }, '_');
  return text;
}

}  // namespace chuhe
