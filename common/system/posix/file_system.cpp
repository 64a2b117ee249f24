#include "common/system/file_system.h"

#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/core/files.h"
#include "common/system/paths.h"

namespace chuhe {
namespace {

std::int64_t to_nanoseconds(const timespec& time) {
  // Unsigned, since a time after the year 2262 overflows.
  return std::int64_t(std::uint64_t(time.tv_sec) * 1'000'000'000 + time.tv_nsec);
}

}  // namespace

std::string absolute_path(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::absolute(path.empty() ? "." : path, ignored).lexically_normal();
}

std::optional<FileIdentity> file_identity(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileIdentity{status.st_dev, status.st_ino};
}

std::optional<FileIdentity> file_identity(std::FILE* file) {
  struct stat status{};
  if (fstat(fileno(file), &status) != 0) return std::nullopt;
  return FileIdentity{status.st_dev, status.st_ino};
}

std::optional<FileVersion> file_version(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  if (!S_ISREG(status.st_mode)) return FileVersion{};
  return FileVersion{
      {status.st_dev, status.st_ino}, status.st_size, to_nanoseconds(status.st_mtim), to_nanoseconds(status.st_ctim)};
}

bool is_writable(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

bool is_executable(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && access(path.c_str(), X_OK) == 0;
}

bool is_deleted(std::FILE* file) {
  struct stat status{};
  return fstat(fileno(file), &status) == 0 && status.st_nlink == 0;
}

bool sync_file(std::FILE* file) { return std::fflush(file) == 0 && fsync(fileno(file)) == 0; }

Result<> replace_file(const std::string& from, const std::string& to) {
  return std::rename(from.c_str(), to.c_str()) == 0 ? Result<>() : fail(system_error(to));
}

bool try_lock_file(std::FILE* file) {
  struct flock first_byte{};
  first_byte.l_type = F_WRLCK;
  first_byte.l_whence = SEEK_SET;
  first_byte.l_len = 1;
  return fcntl(fileno(file), F_OFD_SETLK, &first_byte) == 0 || (errno != EAGAIN && errno != EACCES);
}

Result<FolderLock> FolderLock::acquire(const std::string& path) {
  Result<FileHandle> folder = open_file(path, "re");
  if (!folder) return fail(folder.error());
  while (flock(fileno(folder->get()), LOCK_EX) != 0)
    if (errno != EINTR) return fail(system_error(path));
  return FolderLock(folder->release());
}

Result<std::optional<FolderLock>> FolderLock::try_acquire(const std::string& path) {
  Result<FileHandle> folder = open_file(path, "re");
  if (!folder) return fail(folder.error());
  if (flock(fileno(folder->get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return std::nullopt;
  return FolderLock(folder->release());
}

void FolderLock::Unlocker::operator()(std::FILE* folder) const {
  flock(fileno(folder), LOCK_UN);  // closing is not enough while a forked child holds the descriptor
  std::fclose(folder);
}

}  // namespace chuhe
