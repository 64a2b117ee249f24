#include "common/system/unfinished_files.h"

#include <atomic>
#include <mutex>
#include <set>

#include "common/core/system.h"
#include "common/system/windows/calls.h"

namespace chuhe {
namespace {

struct UnfinishedFiles {
  std::mutex mutex;
  std::set<std::string> paths;
};

/// Never destroyed, since Ctrl-C can come while the program exits.
UnfinishedFiles& unfinished_files() {
  static auto* const files = new UnfinishedFiles;
  return *files;
}

}  // namespace

std::string unfinished_file_name() {
  static std::atomic<unsigned> serial = 0;
  return fmt::format(".chuhe-{}-{}.part", GetCurrentProcessId(), serial++);
}

FileHandle create_unfinished_file(const std::string& path) {
  handle_console_events();
  const std::scoped_lock lock(unfinished_files().mutex);
  // The right to delete it obliges whoever else opens it to let us rename it.
  FileHandle file = stream_of(own(CreateFileW(to_wide(path).c_str(), GENERIC_READ | GENERIC_WRITE | DELETE,
                                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                              CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr)));
  if (file)
    unfinished_files().paths.insert(path);
  else
    set_errno_from_last_error();
  return file;
}

void forget_unfinished_file(const std::string& path) {
  const std::scoped_lock lock(unfinished_files().mutex);
  unfinished_files().paths.erase(path);
}

void remove_unfinished_files() {
  unfinished_files().mutex.lock();  // never unlocked, so that no thread starts another file
  for (const std::string& path : unfinished_files().paths) DeleteFileW(to_wide(path).c_str());
}

}  // namespace chuhe
