#pragma once

#include "common/core/files.h"

namespace chuhe {

/// An output file that appears whole or not at all: it is written under another name, and `commit` renames it.
/// A device or pipe, such as /dev/null, is written directly.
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
