#include <algorithm>
#include <cerrno>
#include <thread>

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/core/files.h"
#include "common/core/standard_streams.h"
#include "common/core/strings.h"
#include "common/core/system.h"

namespace chuhe {
namespace {

/// The word at `index` of a small file, if it is a positive number. "max" and -1 stand for no limit.
std::optional<std::uint64_t> limit_in(const std::string& path, std::size_t index = 0) {
  const std::string text = read_file(path, 256).value_or("");
  const std::vector<std::string_view> words = split_words(text);
  if (index >= words.size()) return std::nullopt;
  const Result<std::int64_t> number = parse_integer(words[index], 1, INT64_MAX);
  return number ? std::optional<std::uint64_t>(*number) : std::nullopt;
}

void tighten(CgroupLimits& limits, const std::string& group) {
  const auto share = [&](std::optional<std::uint64_t> quota, std::optional<std::uint64_t> period) {
    if (!quota || !period) return;
    const std::uint64_t needed = (*quota + *period - 1) / *period;
    limits.processors = unsigned(std::min<std::uint64_t>(needed, limits.processors.value_or(UINT32_MAX)));
  };
  share(limit_in(group + "/cpu.max"), limit_in(group + "/cpu.max", 1));
  share(limit_in(group + "/cpu.cfs_quota_us"), limit_in(group + "/cpu.cfs_period_us"));
  for (const char* name : {"/memory.max", "/memory.limit_in_bytes"})
    if (const auto bytes = limit_in(group + name)) limits.memory = std::min(*bytes, limits.memory.value_or(*bytes));
}

}  // namespace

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

std::string user_locale() {
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"})
    if (const char* value = std::getenv(name); value != nullptr && *value != '\0') return value;
  return "";
}

CgroupLimits cgroup_limits(const std::string& root) {
  CgroupLimits limits;
  const std::string groups = read_file(root + "/proc/self/cgroup", 1 << 16).value_or("");
  for (const std::string_view line : split(groups, '\n')) {
    // A line is NUMBER:CONTROLLERS:PATH. Version 2 names no controllers.
    const std::vector<std::string_view> fields = split(line, ':');
    if (fields.size() < 3) continue;
    const std::string mount = fmt::format("{}/sys/fs/cgroup/{}", root, fields[1]);
    // A container may see only its own group, at the top of the mount.
    for (std::string_view path = line.substr(fields[0].size() + fields[1].size() + 2); path.starts_with('/');
         path = path.substr(0, path.rfind('/')))
      tighten(limits, std::string(mount).append(path));
    tighten(limits, mount);
  }
  return limits;
}

unsigned usable_processors() {
  unsigned count = std::max(1U, std::thread::hardware_concurrency());
#ifndef __EMSCRIPTEN__
  // This fails if there are more processors than a cpu_set_t holds.
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) count = CPU_COUNT(&allowed);
#endif
  return std::min(count, cgroup_limits().processors.value_or(count));
}

std::uint64_t usable_memory() {
  const long pages = sysconf(_SC_PHYS_PAGES);
  const std::optional<std::uint64_t> limit = cgroup_limits().memory;
  if (pages <= 0) return limit.value_or(0);
  const std::uint64_t physical = std::uint64_t(pages) * std::uint64_t(sysconf(_SC_PAGESIZE));
  return std::min(physical, limit.value_or(physical));
}

}  // namespace chuhe
