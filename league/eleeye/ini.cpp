#include "league/eleeye/ini.h"

#include <algorithm>
#include <climits>
#include <filesystem>

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/system/paths.h"
#include "league/text_input.h"

namespace chuhe::league {
namespace {

/// Quotes stay unless one pair holds all of it, since a command may quote its words.
std::string value_of(std::string_view text) {
  text = trim(text);
  return std::string(std::ranges::count(text, '"') == 2 ? without_quotes(text) : text);
}

}  // namespace

int leading_number(std::string_view text, int low, int high) {
  return int(std::clamp<long long>(std::strtoll(std::string(text).c_str(), nullptr, 10), low, high));
}

bool IniFile::has_ini_extension(std::string_view path) { return to_lower(path).ends_with(".ini"); }

Result<IniFile> IniFile::read(const std::string& path) {
  return read_text(path).map([&](const std::string& text) {
    IniFile file;
    file.path_ = path;
    std::size_t number = 0;
    for (const std::string_view line : split(text, '\n')) {
      ++number;
      if (const std::size_t sign = line.find('='); sign != std::string_view::npos)
        file.entries_.push_back({number, std::string(trim(line.substr(0, sign))), value_of(line.substr(sign + 1))});
    }
    return file;
  });
}

std::vector<IniFile::Entry> IniFile::all(std::string_view key) const {
  std::vector<Entry> found;
  for (const Entry& entry : entries_)
    if (equal_ignoring_case(entry.key, key)) found.push_back(entry);
  return found;
}

std::string IniFile::text(std::string_view key) const {
  const std::vector<Entry> found = all(key);
  return found.empty() ? "" : found.back().value;
}

int IniFile::number(std::string_view key, int low, int high, int otherwise) const {
  const std::vector<Entry> found = all(key);
  if (found.empty()) return otherwise;
  const std::string& value = found.back().value;
  const int number = leading_number(value, low, high);
  if (value.empty() || !is_digit(value[0]) || number != leading_number(value, 0, INT_MAX))
    number_notes_.push_back(
        tr("{}: note: {} is taken as {}, since it goes from {} to {}", place_of(found.back()), key, number, low, high));
  return number;
}

std::vector<std::string> IniFile::notes(std::span<const std::string_view> keys) const {
  std::vector<std::string> notes = number_notes_;
  for (const Entry& entry : entries_) {
    const std::string& name = entry.key;
    const bool starts_with_letter = !name.empty() && to_lower(name[0]) != to_upper(name[0]);
    const bool known = std::ranges::any_of(keys, [&](std::string_view key) { return equal_ignoring_case(key, name); });
    if (starts_with_letter && !known)
      notes.push_back(tr("{}: note: {} is ignored, since it is not a key", place_of(entry), in_quotes(name)));
  }
  return notes;
}

bool IniFile::is_on(std::string_view key) const {
  const std::string value = to_lower(text(key));
  return value.starts_with("on") || value.starts_with("true");
}

std::string IniFile::resolve(std::string_view path) const {
  return resolve_from(path_text(std::filesystem::path(path_).parent_path()), path);
}

std::string resolve_from(const std::string& folder, std::string_view path) {
  namespace fs = std::filesystem;
  std::string slashed(trim(path));
  std::ranges::replace(slashed, '\\', '/');
  fs::path found = folder.empty() ? "." : folder;
  if (kOnWindows) return is_absolute_path(slashed) ? slashed : path_text(found / slashed);
  for (const fs::path& part : fs::path(slashed)) {
    std::error_code error;
    fs::path next = found / part;
    if (!fs::exists(next, error))
      for (const fs::directory_entry& entry : fs::directory_iterator(found, error))
        if (equal_ignoring_case(entry.path().filename().string(), part.string())) next = entry.path();
    found = next;
  }
  return found.string();
}

std::string IniFile::place_of(const Entry& entry) const { return fmt::format("{}:{}", printable(path_), entry.line); }

}  // namespace chuhe::league
