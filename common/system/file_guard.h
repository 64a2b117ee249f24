#pragma once

#include <functional>
#include <optional>
#include <string>

#include "common/core/result.h"
#include "common/system/file_system.h"

namespace chuhe {

/// Keeps a program that reads a file and later replaces it from undoing what another program wrote in between.
class FileGuard {
 public:
  /// Remembers the file's state, or that there is no such file. Make the guard before reading the file.
  explicit FileGuard(std::string path);

  /// Fails if the file has been changed, replaced, made or removed since. Long work can ask early.
  Result<> check() const;

  /// Runs `commit`, which puts the new file in place, unless `check` fails. Both happen under a lock on the file's
  /// folder, so of two guarded writers the later one fails. `commit` must not call `replace` again.
  Result<> replace(const std::function<Result<>()>& commit) const;

 private:
  std::string path_;
  std::optional<FileVersion> seen_;
};

}  // namespace chuhe
