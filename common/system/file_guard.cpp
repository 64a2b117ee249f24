#include "common/system/file_guard.h"

#include <filesystem>

#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/system/paths.h"

namespace chuhe {

FileGuard::FileGuard(std::string path) : path_(std::move(path)), seen_(file_version(path_)) {}

Result<> FileGuard::check() const {
  if (file_version(path_) == seen_) return {};
  return fail("{}: another program changed it in the meantime, so it is left as it is; run the command again",
              printable(path_));
}

Result<> FileGuard::replace(const std::function<Result<>()>& commit) const {
  if (seen_ == FileVersion{}) return commit();  // a device or a pipe is written directly
  std::error_code error;
  // On Windows, the standard library follows no link, and spoils the name of a server's share.
  const std::filesystem::path target =
      kOnWindows ? std::filesystem::path(absolute_path(path_))
                 : std::filesystem::weakly_canonical(std::filesystem::path(".") / path_, error);
  if (error) return fail("{}: {}", printable(path_), translate(error.message()));
  // The folder is locked, since a lock on the file would go with the file that is replaced.
  const Result<FolderLock> lock = FolderLock::acquire(target.parent_path().string());
  if (!lock) return fail("{}: cannot lock its folder {}", printable(path_), lock.error().message);
  return check().and_then(commit);
}

}  // namespace chuhe
