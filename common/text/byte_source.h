#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/core/files.h"

namespace chuhe {

/// The bytes of a file, a pipe or a string, read in order with as much look-ahead as is asked for.
class ByteSource {
 public:
  /// `-` is the standard input. Errors here give the reason alone, without the path.
  static Result<ByteSource> open(const std::string& path);
  explicit ByteSource(std::string bytes) : buffer_(std::move(bytes)) {}

  /// The bytes ahead: at least `count` of them, unless the source ends first. They last until the next `peek`.
  std::string_view peek(std::size_t count);
  void skip(std::size_t count) { start_ += count; }
  /// All the bytes that are left. Fails if there are more than `limit`, or if reading fails.
  Result<std::string_view> rest(std::size_t limit);

  /// Set if the source ended because reading failed.
  const std::optional<Error>& failure() const { return failure_; }

 private:
  ByteSource() = default;

  FileHandle file_;              // empty for the standard input, which stays open
  std::FILE* stream_ = nullptr;  // null once all has been read
  std::string buffer_;
  std::size_t start_ = 0;
  std::optional<Error> failure_;
};

}  // namespace chuhe
