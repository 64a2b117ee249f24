#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "common/core/result.h"

// Paths are UTF-8. Every error here starts with the path.
namespace chuhe {

/// The deleter of `FileHandle`.
struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
/// A stdio stream that closes itself.
using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

/// `path: reason`, for the system call that has just failed.
Error system_error(std::string_view path);

/// Opens a file with a mode of `fopen`.
Result<FileHandle> open_file(const std::string& path, const char* mode);

/// A whole file, unless it is longer than `limit` bytes.
Result<std::string> read_file(const std::string& path, std::size_t limit);
/// The rest of an open stream, which errors call `name`.
Result<std::string> read_stream(std::FILE* stream, std::string_view name, std::size_t limit);
/// A whole file, or the standard input for `-`.
inline Result<std::string> read_input(const std::string& path, std::size_t limit) {
  return path == "-" ? read_stream(stdin, "<stdin>", limit) : read_file(path, limit);
}

}  // namespace chuhe
