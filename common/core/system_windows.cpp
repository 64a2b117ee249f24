#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "common/core/standard_streams.h"
#include "common/core/system.h"
#include "common/core/windows/errors.h"

namespace chuhe {
namespace {

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

bool is_console(HANDLE handle) {
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) != 0;
}

}  // namespace

std::string from_wide(std::wstring_view wide) {
  std::string text(3 * wide.size(), '\0');
  text.resize(
      WideCharToMultiByte(CP_UTF8, 0, wide.data(), int(wide.size()), text.data(), int(text.size()), nullptr, nullptr));
  return text;
}

void* handle_of(std::FILE* stream) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); }

std::wstring to_wide(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const auto convert = [&](UINT code_page, DWORD flags) {
    return MultiByteToWideChar(code_page, flags, text.data(), int(text.size()), wide.data(), int(wide.size()));
  };
  const int count = convert(CP_UTF8, MB_ERR_INVALID_CHARS);
  wide.resize(count > 0 ? count : convert(CP_ACP, 0));
  return wide;
}

// Those of `main` are in the system's code page, which may lack their characters.
std::vector<std::string> program_arguments(int /*argc*/, char** /*argv*/) {
  int count = 0;
  wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
  if (words == nullptr) return {""};
  std::vector<std::string> arguments;
  for (int i = 0; i < count; ++i) arguments.push_back(from_wide(words[i]));
  LocalFree(words);
  return arguments;
}

// The C runtime keeps the three descriptors even for a program that has no such handles.
void reserve_standard_streams() {}

std::string program_path() {
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), DWORD(path.size())));
  return from_wide(path);
}

std::string beside_program(std::string_view relative) {
  const std::string path = program_path();
  // It may be in the system's code page, and a path has to be in one encoding.
  return path.substr(0, path.find_last_of("/\\") + 1) + from_wide(to_wide(relative));
}

int errno_of_windows_error(unsigned code) {
  switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_INVALID_NAME:
    case ERROR_NOT_READY: return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_TOO_MANY_OPEN_FILES: return EMFILE;
    default: return EIO;
  }
}

void set_errno_from_last_error() { errno = errno_of_windows_error(GetLastError()); }

std::optional<FileStatus> file_status(const std::string& path) {
  const std::wstring wide = to_wide(path);
  // Names such as NUL and CON stand for a device in every folder.
  if (wchar_t full[MAX_PATH] = {}; GetFullPathNameW(wide.c_str(), MAX_PATH, full, nullptr) < MAX_PATH &&
                                   std::wstring_view(full).starts_with(LR"(\\.\)"))
    return FileStatus{};
  const HANDLE file = CreateFileW(wide.c_str(), FILE_READ_ATTRIBUTES, kShareAll, nullptr, OPEN_EXISTING,
                                  FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (file == INVALID_HANDLE_VALUE) {
    set_errno_from_last_error();
    return std::nullopt;
  }
  FILE_STANDARD_INFO facts{};
  const bool regular = GetFileType(file) == FILE_TYPE_DISK &&
                       GetFileInformationByHandleEx(file, FileStandardInfo, &facts, sizeof facts) && !facts.Directory;
  CloseHandle(file);
  return FileStatus{regular, std::uint64_t(facts.EndOfFile.QuadPart)};
}

// As on other systems, the file is binary, and others may rename or delete it while it is open.
std::FILE* open_stream(const std::string& path, const char* mode) {
  const auto has = [&](char letter) { return std::strchr(mode, letter) != nullptr; };
  const DWORD access = has('+') ? GENERIC_READ | GENERIC_WRITE : has('r') ? GENERIC_READ : GENERIC_WRITE;
  const DWORD creation = has('r') ? OPEN_EXISTING : has('x') ? CREATE_NEW : has('a') ? OPEN_ALWAYS : CREATE_ALWAYS;
  const std::wstring wide = to_wide(path);
  const HANDLE file = CreateFileW(wide.c_str(), access, kShareAll, nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) {
    set_errno_from_last_error();
    const DWORD attributes = GetFileAttributesW(wide.c_str());
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) errno = EISDIR;
    return nullptr;
  }
  const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(file), has('a') ? _O_APPEND : 0);
  const char plain_mode[] = {mode[0], 'b', has('+') ? '+' : '\0', '\0'};
  std::FILE* const stream = descriptor < 0 ? nullptr : _fdopen(descriptor, plain_mode);
  if (stream == nullptr) {
    descriptor < 0 ? CloseHandle(file) : _close(descriptor);
    errno = EMFILE;
  }
  return stream;
}

bool is_absolute_path(std::string_view path) {
  return path.starts_with('/') || path.starts_with('\\') || (path.size() > 1 && path[1] == ':');
}

bool is_terminal(std::FILE* stream) { return is_console(handle_of(stream)); }

bool enable_colors() {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stdout), &mode) != 0 &&
         SetConsoleMode(handle_of(stdout), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::string read_standard_input() {
  const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  DWORD count = 0;
  if (is_console(input)) {
    constexpr wchar_t kControlZ = 26;
    wchar_t typed[4096];
    if (!ReadConsoleW(input, typed, DWORD(std::size(typed)), &count, nullptr) || count == 0) return {};
    return typed[0] == kControlZ ? "" : from_wide({typed, count});
  }
  char block[4096];
  // A pipe's end is an error, and no bytes only mean that the host wrote none. But under Wine, a Unix pipe at its end
  // gives no bytes for ever.
  constexpr int kMostEmptyReads = 10'000;
  for (int reads = 0; reads < kMostEmptyReads && ReadFile(input, block, sizeof block, &count, nullptr); ++reads)
    if (count > 0 || GetFileType(input) != FILE_TYPE_PIPE) return {block, count};
  return {};
}

void write_and_flush(std::FILE* stream, std::string_view text) {
  if (text.empty()) return;
  if (is_terminal(stream)) {
    const std::wstring wide = to_wide(text);
    DWORD count = 0;
    WriteConsoleW(handle_of(stream), wide.data(), DWORD(wide.size()), &count, nullptr);
    return;
  }
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

void* map_memory(std::size_t bytes) { return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE); }

void unmap_memory(void* start, std::size_t /*bytes*/) { VirtualFree(start, 0, MEM_RELEASE); }

// They need a privilege that accounts do not have by default.
void prefer_large_pages(void* /*start*/, std::size_t /*bytes*/) {}

std::string user_locale() {
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"})
    if (const char* value = std::getenv(name); value != nullptr && *value != '\0') return value;
  wchar_t tag[LOCALE_NAME_MAX_LENGTH] = {};
  LCIDToLocaleName(GetUserDefaultUILanguage(), tag, LOCALE_NAME_MAX_LENGTH, 0);
  return from_wide(tag);
}

unsigned usable_processors() {
  // The masks cover one group of at most 64 processors. They differ only if the user has chosen some.
  DWORD_PTR ours = 0;
  DWORD_PTR all = 0;
  if (GetProcessAffinityMask(GetCurrentProcess(), &ours, &all) && ours != all) return std::max(1, std::popcount(ours));
  return std::max<unsigned>(1, GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
}

std::uint64_t usable_memory() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  return GlobalMemoryStatusEx(&status) ? status.ullTotalPhys : 0;
}

}  // namespace chuhe
