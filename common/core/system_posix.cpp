#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/core/standard_streams.h"
#include "common/core/system.h"

namespace chuhe {

std::vector<std::string> program_arguments(int argc, char** argv) {
  if (argc == 0) return {""};
  return {argv, argv + argc};
}

void reserve_standard_streams() {
  // `open` gives the lowest free number. The mode is the wrong one for the stream, so that using it fails as before.
  // /dev/full also refuses what is written by way of /dev/stdout.
  if (fcntl(STDIN_FILENO, F_GETFD) == -1) open("/dev/null", O_WRONLY);
  for (const int output : {STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(output, F_GETFD) == -1) open("/dev/full", O_RDONLY);
}

std::string program_path() {
  std::string path(4096, '\0');
  path.resize(std::max<ssize_t>(readlink("/proc/self/exe", path.data(), path.size()), 0));
  return path;
}

std::string beside_program(std::string_view relative) {
  const std::string path = program_path();
  return path.substr(0, path.rfind('/') + 1).append(relative);
}

std::optional<FileStatus> file_status(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileStatus{S_ISREG(status.st_mode), std::uint64_t(status.st_size)};
}

std::FILE* open_stream(const std::string& path, const char* mode) { return std::fopen(path.c_str(), mode); }

bool is_absolute_path(std::string_view path) { return path.starts_with('/'); }

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool enable_colors() { return is_terminal(stdout); }

std::string read_standard_input() {
  char block[4096];
  for (;;) {
    const ssize_t count = read(STDIN_FILENO, block, sizeof block);
    if (count >= 0) return {block, std::size_t(count)};
    if (errno != EINTR && errno != EAGAIN) return {};
    pollfd input{STDIN_FILENO, POLLIN, 0};  // some hosts hand over a pipe that does not block
    poll(&input, 1, -1);
  }
}

void write_and_flush(std::FILE* stream, std::string_view text) {
  if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

void* map_memory(std::size_t bytes) {
  void* const start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return start == MAP_FAILED ? nullptr : start;
}

void unmap_memory(void* start, std::size_t bytes) { munmap(start, bytes); }

void prefer_large_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  madvise(start, bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace chuhe
