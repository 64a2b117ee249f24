#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>

#include "common/core/result.h"

// What std::filesystem and stdio cannot do with files.
namespace chuhe {

/// Equal for two paths that lead to the same file, whatever links lie on the way.
struct FileIdentity {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;

  auto operator<=>(const FileIdentity&) const = default;
};

/// None if there is no such file.
std::optional<FileIdentity> file_identity(const std::string& path);
std::optional<FileIdentity> file_identity(std::FILE* file);

/// Changes whenever a file is written or replaced. It is all zero for a device or a pipe.
struct FileVersion {
  FileIdentity identity;
  std::int64_t size = 0;
  std::int64_t written_ns = 0;  ///< the time of the last write, which a program can set back
  std::int64_t changed_ns = 0;  ///< the time of the last change of any kind

  bool operator==(const FileVersion&) const = default;
};

/// None if there is no such file.
std::optional<FileVersion> file_version(const std::string& path);

/// Whether this user may write the file or folder. If not, `errno` says why.
bool is_writable(const std::string& path);
/// Whether it is a regular file that this user may run.
bool is_executable(const std::string& path);
/// Whether an open file has been deleted or replaced.
bool is_deleted(std::FILE* file);

/// Flushes the stream and waits until the disk has its data. If that fails, `errno` says why.
bool sync_file(std::FILE* file);

/// Gives the file `from` the name `to`, in one step that replaces any file of that name.
Result<> replace_file(const std::string& from, const std::string& to);

/// Locks a file that is open for writing, until it is closed. Returns false only if someone else holds the lock.
/// The lock covers one byte alone, so it does not get in the way of SQLite's.
bool try_lock_file(std::FILE* file);

/// An exclusive lock on a folder, held until this object is destroyed. It only keeps out others who ask for it.
class FolderLock {
 public:
  /// Waits until the lock is free.
  static Result<FolderLock> acquire(const std::string& path);
  /// None if someone else holds the lock.
  static Result<std::optional<FolderLock>> try_acquire(const std::string& path);

 private:
  struct Unlocker {
    void operator()(std::FILE* folder) const;
  };

  explicit FolderLock(std::FILE* folder) : folder_(folder) {}

  std::unique_ptr<std::FILE, Unlocker> folder_;
};

}  // namespace chuhe
