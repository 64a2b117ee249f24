#include "common/system/file_guard.h"

#include <cerrno>
#include <filesystem>
#include <memory>

#include <dirent.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "common/core/files.h"
#include "common/core/strings.h"

namespace chuhe {

FileGuard::FileGuard(std::string path) : path_(std::move(path)), seen_(state()) {}

FileGuard::State FileGuard::state() const {
  struct stat status{};
  if (stat(path_.c_str(), &status) != 0) return std::nullopt;
  // A device or pipe is written directly, which changes its times and replaces nothing.
  if (!S_ISREG(status.st_mode)) return State(std::in_place);
  return State({std::int64_t(status.st_dev), std::int64_t(status.st_ino), status.st_size, status.st_mtim.tv_sec,
                status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec});
}

Result<> FileGuard::check() const {
  if (state() == seen_) return {};
  return fail("{}: another program changed it in the meantime, so it is left as it is; run the command again",
              printable(path_));
}

Result<> FileGuard::replace(const std::function<Result<>()>& commit) const {
  if (seen_ == State(std::in_place)) return commit();
  // The folder is locked, since a lock on the file would go with the file that is replaced.
  std::error_code error;
  const auto target = std::filesystem::weakly_canonical(std::filesystem::path(".") / path_, error);
  if (error) return fail("{}: {}", printable(path_), error.message());
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(target.parent_path().c_str()), closedir);
  if (!folder) return fail(system_error(path_));
  while (flock(dirfd(folder.get()), LOCK_EX) != 0)
    if (errno != EINTR) return fail(system_error(path_));
  Result<> done = check().and_then(commit);
  flock(dirfd(folder.get()), LOCK_UN);  // closing is not enough while a forked child holds the descriptor
  return done;
}

}  // namespace chuhe
