#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "common/core/result.h"

namespace chuhe {

/// Keeps a program that reads a file and later replaces it from undoing what another program wrote in between.
/// It needs POSIX; the engine does not use it.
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
  /// Device, inode, size, and the times of the last write and the last change in seconds and nanoseconds.
  using State = std::optional<std::array<std::int64_t, 7>>;

  State state() const;

  std::string path_;
  State seen_;
};

}  // namespace chuhe
