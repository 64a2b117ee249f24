#include "common/store/windows/sharing.h"

#include <mutex>

#include <sqlite3.h>

#include "common/system/windows/calls.h"

namespace chuhe::store {
namespace {

HANDLE WINAPI open_for_sqlite(LPCWSTR path, DWORD access, DWORD sharing, LPSECURITY_ATTRIBUTES security, DWORD creation,
                              DWORD flags, HANDLE model) {
  const HANDLE file = CreateFileW(path, access, sharing, security, creation, flags, model);
  if (file != INVALID_HANDLE_VALUE || GetLastError() != ERROR_SHARING_VIOLATION) return file;
  return CreateFileW(path, access, sharing | FILE_SHARE_DELETE, security, creation, flags, model);
}

}  // namespace

void let_sqlite_open_temporary_files() {
  static std::once_flag once;
  std::call_once(once, [] {
    sqlite3_vfs* const files = sqlite3_vfs_find(nullptr);
    files->xSetSystemCall(files, "CreateFileW", reinterpret_cast<sqlite3_syscall_ptr>(open_for_sqlite));
  });
}

}  // namespace chuhe::store
