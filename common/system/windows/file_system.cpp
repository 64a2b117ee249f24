#include "common/system/file_system.h"

#include <algorithm>
#include <cstring>

#include <io.h>

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/system/paths.h"
#include "common/system/windows/calls.h"

namespace chuhe {
namespace {

/// Opens a file or a folder without getting in anybody's way.
Handle open_shared(const std::string& path, DWORD access) {
  return own(CreateFileW(to_wide(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                         OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

std::optional<FileVersion> version_of(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION facts;
  FILE_BASIC_INFO times{};
  if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts)) return std::nullopt;
  GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
  const auto join = [](std::uint64_t high, DWORD low) { return high << 32 | low; };
  std::uint64_t number = join(facts.nFileIndexHigh, facts.nFileIndexLow);
  if (number == 0 || number == UINT64_MAX) {  // some network drives do not number their files
    std::wstring name(32768, L'\0');
    name.resize(GetFinalPathNameByHandleW(file, name.data(), DWORD(name.size()), VOLUME_NAME_NONE));
    number = std::hash<std::wstring>()(name);
  }
  const auto to_nanoseconds = [](LARGE_INTEGER time) { return std::int64_t(std::uint64_t(time.QuadPart) * 100); };
  return FileVersion{{facts.dwVolumeSerialNumber, number},
                     std::int64_t(join(facts.nFileSizeHigh, facts.nFileSizeLow)),
                     to_nanoseconds(times.LastWriteTime),
                     to_nanoseconds(times.ChangeTime)};
}

/// The one way to replace a file that is open, if its readers allow that. Only NTFS has it.
bool replace_open_file(const std::string& from, const std::string& to) {
  constexpr auto kFileRenameInfoEx = FILE_INFO_BY_HANDLE_CLASS(22);
  constexpr DWORD kReplaceWithPosixSemantics = 3;
  const Handle file = open_shared(from, DELETE);
  std::wstring name = to_wide(absolute_path(to));
  std::ranges::replace(name, L'/', L'\\');
  std::vector<std::byte> bytes(sizeof(FILE_RENAME_INFO) + name.size() * sizeof(wchar_t));
  auto* const request = reinterpret_cast<FILE_RENAME_INFO*>(bytes.data());
  std::memcpy(request, &kReplaceWithPosixSemantics, sizeof(DWORD));
  request->FileNameLength = DWORD(name.size() * sizeof(wchar_t));
  std::memcpy(bytes.data() + offsetof(FILE_RENAME_INFO, FileName), name.data(), request->FileNameLength);
  return file && SetFileInformationByHandle(file.get(), kFileRenameInfoEx, request, DWORD(bytes.size()));
}

}  // namespace

std::string absolute_path(const std::string& path) {
  std::wstring full(32768, L'\0');
  full.resize(GetFullPathNameW(to_wide(path.empty() ? "." : path).c_str(), DWORD(full.size()), full.data(), nullptr));
  return with_slashes(from_wide(full));
}

std::optional<FileIdentity> file_identity(const std::string& path) {
  const Handle file = open_shared(path, FILE_READ_ATTRIBUTES);
  if (!file) return std::nullopt;
  return version_of(file.get()).value_or(FileVersion{}).identity;
}

std::optional<FileIdentity> file_identity(std::FILE* file) {
  const std::optional<FileVersion> version = version_of(handle_of(file));
  return version ? std::optional(version->identity) : std::nullopt;
}

std::optional<FileVersion> file_version(const std::string& path) {
  const std::optional<FileStatus> status = file_status(path);
  if (!status) return std::nullopt;
  if (!status->regular) return FileVersion{};
  const Handle file = open_shared(path, FILE_READ_ATTRIBUTES);
  return file ? version_of(file.get()) : std::nullopt;
}

bool is_writable(const std::string& path) {
  // For a folder, this right is the one to add a file.
  if (open_shared(path, FILE_WRITE_DATA) || GetLastError() == ERROR_SHARING_VIOLATION) return true;
  set_errno_from_last_error();
  // The mark "read-only" means nothing on a folder.
  const DWORD attributes = GetFileAttributesW(to_wide(path).c_str());
  constexpr DWORD kMarkedFolder = FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY;
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & kMarkedFolder) == kMarkedFolder;
}

bool is_executable(const std::string& path) {
  const std::string extension = to_lower(path.substr(std::min(path.rfind('.'), path.size())));
  return (extension == ".exe" || extension == ".com" || extension == ".bat" || extension == ".cmd") &&
         file_status(path).value_or(FileStatus{}).regular;
}

bool is_deleted(std::FILE* file) {
  FILE_STANDARD_INFO facts;
  return GetFileInformationByHandleEx(handle_of(file), FileStandardInfo, &facts, sizeof facts) &&
         (facts.DeletePending || facts.NumberOfLinks == 0);
}

bool sync_file(std::FILE* file) { return std::fflush(file) == 0 && _commit(_fileno(file)) == 0; }

Result<> replace_file(const std::string& from, const std::string& to) {
  // Virus scanners and the search index hold a new file for a moment.
  constexpr int kTries = 40;
  constexpr DWORD kPauseMilliseconds = 50;
  for (int tries = 0; tries < kTries; ++tries) {
    if (MoveFileExW(to_wide(from).c_str(), to_wide(to).c_str(), MOVEFILE_REPLACE_EXISTING)) return {};
    if (const DWORD cause = GetLastError(); cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION)
      return fail("{}: {}", printable(to), describe_windows_error(cause));
    if (replace_open_file(from, to)) return {};
    Sleep(kPauseMilliseconds);
  }
  return fail("{}: it cannot be replaced; close the program that has it open", printable(to));
}

bool try_lock_file(std::FILE* file) {
  // Nobody else may read a locked byte, so it lies beyond the end of any file.
  OVERLAPPED place{};
  place.OffsetHigh = 1 << 30;
  return LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) ||
         GetLastError() != ERROR_LOCK_VIOLATION;
}

Result<FolderLock> FolderLock::acquire(const std::string& path) {
  for (;; Sleep(1)) {
    Result<std::optional<FolderLock>> lock = try_acquire(path);
    if (!lock) return fail(lock.error());
    if (*lock) return std::move(**lock);
  }
}

// A folder cannot be locked. A pipe that is named after it has one owner, and goes when that program ends.
Result<std::optional<FolderLock>> FolderLock::try_acquire(const std::string& path) {
  const std::optional<FileIdentity> folder = file_identity(path);
  if (!folder) {
    set_errno_from_last_error();
    return fail(system_error(path));
  }
  const std::wstring name = to_wide(fmt::format(R"(\\.\pipe\chuhe-folder-{:x}-{:x})", folder->device, folder->inode));
  Handle pipe = own(CreateNamedPipeW(name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                     PIPE_REJECT_REMOTE_CLIENTS, 1, 0, 0, 0, nullptr));
  if (pipe) return FolderLock(stream_of(std::move(pipe)).release());
  if (GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_PIPE_BUSY) return std::nullopt;
  return fail("{}: {}", printable(path), describe_windows_error());
}

void FolderLock::Unlocker::operator()(std::FILE* folder) const { std::fclose(folder); }

}  // namespace chuhe
