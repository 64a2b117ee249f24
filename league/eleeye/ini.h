#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/core/result.h"

namespace chuhe::league {

/// A settings file of ElephantEye's tools. Only lines of `Key=value` count, in any letter case; sections mean
/// nothing.
class IniFile {
 public:
  /// A line of `Key=value`.
  struct Entry {
    std::size_t line = 0;
    std::string key;
    std::string value;
  };

  static bool has_ini_extension(std::string_view path);
  static Result<IniFile> read(const std::string& path);

  std::vector<Entry> all(std::string_view key) const;
  /// The key's last value, or an empty string.
  std::string text(std::string_view key) const;
  int number(std::string_view key, int low, int high, int otherwise) const;
  bool is_on(std::string_view key) const;

  /// A path relative to the file's folder, found as by `resolve_from`.
  std::string resolve(std::string_view path) const;
  /// A message for each key that is not among `keys`, and for each value that `number` has had to change.
  std::vector<std::string> notes(std::span<const std::string_view> keys) const;
  const std::string& path() const { return path_; }
  /// `file:line`.
  std::string place_of(const Entry& entry) const;

 private:
  std::string path_;
  std::vector<Entry> entries_;
  mutable std::vector<std::string> number_notes_;
};

/// A path as Windows reads it, from a folder: with either slash, and in any letter case.
std::string resolve_from(const std::string& folder, std::string_view path);

/// The integer that the text starts with, brought into the range.
int leading_number(std::string_view text, int low, int high);

}  // namespace chuhe::league
