#pragma once

#include <span>

#include "common/core/files.h"

namespace chuhe {

/// Space on disk that goes away with the program, however that ends: the file loses its name once it is open.
class TemporaryFile {
 public:
  /// An empty `folder` is TMPDIR, or else /tmp. The name stays until `drop_name`, so that a library can open it too.
  static Result<TemporaryFile> create(std::string folder);

  const std::string& path() const { return path_; }
  void drop_name() const;

  Result<> append(std::span<const std::byte> bytes);
  /// Gives the count of bytes read, which falls short only at the end of the file.
  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> bytes) const;

 private:
  TemporaryFile(std::string path, FileHandle file) : path_(std::move(path)), file_(std::move(file)) {}

  std::string path_;
  FileHandle file_;
};

}  // namespace chuhe
