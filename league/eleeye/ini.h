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
  struct Entry {
    std::size_t line = 0;
    std::string key;
    std::string value;
  };

  static bool is_named_so(std::string_view path);
  static Result<IniFile> read(const std::string& path);

  std::vector<Entry> all(std::string_view key) const;
  /// The last value, or nothing.
  std::string text(std::string_view key) const;
  int number(std::string_view key, int low, int high, int otherwise) const;
  bool is_on(std::string_view key) const;

  /// `resolve_from` the file's folder.
  std::string resolve(std::string_view path) const;
  /// Notes on the keys that are none of these, and on the numbers so far that were not taken as they stand.
  std::vector<std::string> remarks(std::span<const std::string_view> keys) const;
  const std::string& path() const { return path_; }
  /// `file:line`.
  std::string place_of(const Entry& entry) const;

 private:
  std::string path_;
  std::vector<Entry> entries_;
  mutable std::vector<std::string> number_remarks_;
};

/// A path as Windows reads it, from a folder: with either slash, and in any letter case.
std::string resolve_from(const std::string& folder, std::string_view path);

/// The integer that the text starts with, brought into the range.
int leading_number(std::string_view text, int low, int high);

}  // namespace chuhe::league
