#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "common/core/result.h"

// Paths are UTF-8. Every error here starts with the path.
namespace chuhe {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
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

/// An output file that appears whole or not at all: it is written beside its place, and renamed by `commit`.
/// A device or pipe, such as /dev/null, is written directly. It needs POSIX; the engine does not use it.
class AtomicFile {
 public:
  static Result<AtomicFile> create(const std::string& path);

  AtomicFile(AtomicFile&&) = default;
  AtomicFile& operator=(AtomicFile&&) = delete;
  ~AtomicFile();

  Result<> write(std::string_view bytes);
  Result<> commit();
  /// For a library that writes the file by its name. Empty for a device or pipe.
  const std::string& temporary_path() const { return temporary_; }

 private:
  AtomicFile(std::string path, std::string temporary, FileHandle file);

  std::string path_;
  std::string temporary_;  // empty when writing directly
  FileHandle file_;
};

Result<> write_file_atomically(const std::string& path, std::string_view bytes);

}  // namespace chuhe
