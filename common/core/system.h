#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The engine's system calls, implemented in system_posix.cpp and system_windows.cpp. Text is UTF-8.
// On Windows, a path that is not UTF-8 is read in the system's code page, as GUIs there write it.
namespace chuhe {

/// The arguments of `main`, with the program's name first.
std::vector<std::string> program_arguments(int argc, char** argv);
/// The running program's file, with links followed. Empty if the system does not tell.
std::string program_path();
/// The path of `relative` in the running program's folder.
std::string beside_program(std::string_view relative);

/// The kind and size of a file.
struct FileStatus {
  bool regular = false;  ///< not a folder, a device or a pipe
  std::uint64_t size = 0;
};

/// These two set `errno` when they fail.
std::optional<FileStatus> file_status(const std::string& path);
std::FILE* open_stream(const std::string& path, const char* mode);

inline bool file_exists(const std::string& path) { return file_status(path).has_value(); }
bool is_absolute_path(std::string_view path);

bool is_terminal(std::FILE* stream);
/// Whether standard output is a terminal that obeys colour codes. On Windows, this switches them on.
bool enable_colors();
/// Whether to print in colour: the terminal can, and the user has not turned it off.
inline bool output_takes_color() {
  const auto variable = [](const char* name) { return std::string_view(std::getenv(name) ? std::getenv(name) : ""); };
  return variable("NO_COLOR").empty() && variable("TERM") != "dumb" && enable_colors();
}

/// Waits for input and returns what has arrived. An empty string means the end of the input. A thread that waits here
/// holds no lock, so the process can exit.
std::string read_standard_input();
/// Writes to `stdout` or `stderr`, and flushes. A failure shows in `ferror`. On Windows, lines end in CR LF.
void write_and_flush(std::FILE* stream, std::string_view text);

/// Zeroed memory that costs nothing until it is touched, or null.
void* map_memory(std::size_t bytes);
void unmap_memory(void* start, std::size_t bytes);
void prefer_large_pages(void* start, std::size_t bytes);

/// The language of messages, such as `zh_CN.UTF-8`: the first that is set of LC_ALL, LC_MESSAGES and LANG. Without
/// them, Windows gives the language of its own menus, such as `zh-CN`, and other systems an empty string.
std::string user_locale();

/// How many processors this program may keep busy, by its affinity and its container's quota; at least 1.
unsigned usable_processors();
/// The machine's memory in bytes, or its container's limit if that is less. 0 if the system does not tell.
std::uint64_t usable_memory();

#ifdef _WIN32
/// For the calls of Windows that end in W.
std::wstring to_wide(std::string_view text);
std::string from_wide(std::wstring_view wide);
/// The `HANDLE` behind a stream.
void* handle_of(std::FILE* stream);
#else
/// The tightest limits of this process's control groups and of those above them.
struct CgroupLimits {
  std::optional<unsigned> processors;  ///< rounded up
  std::optional<std::uint64_t> memory;
};
/// Reads versions 1 and 2. `root` is the folder that holds `proc` and `sys`, without a slash at its end.
CgroupLimits cgroup_limits(const std::string& root = "");
#endif

}  // namespace chuhe
