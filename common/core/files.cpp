#include "common/core/files.h"

#include <cerrno>
#include <system_error>

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/core/translation.h"

namespace chuhe {

namespace {

/// The C library's reasons that the catalogues have. Rarer ones stay in its words.
[[maybe_unused]] constexpr std::string_view kSystemReasons[] = {msg("No such file or directory"),
                                                                msg("Permission denied"),
                                                                msg("Operation not permitted"),
                                                                msg("No space left on device"),
                                                                msg("Disk quota exceeded"),
                                                                msg("Read-only file system"),
                                                                msg("Is a directory"),
                                                                msg("Not a directory"),
                                                                msg("File exists"),
                                                                msg("File too large"),
                                                                msg("File name too long"),
                                                                msg("Too many open files"),
                                                                msg("Input/output error")};

}  // namespace

Error system_error(std::string_view path) {
  const std::string reason = std::generic_category().message(errno);
  return {tr("{}: {}", printable(path), translate(reason))};
}

Result<FileHandle> open_file(const std::string& path, const char* mode) {
  FileHandle file(open_stream(path, mode));
  if (!file) return fail(system_error(path));
  return file;
}

Result<std::string> read_stream(std::FILE* stream, std::string_view name, std::size_t limit) {
  std::string bytes;
  char block[1 << 14];
  while (const std::size_t count = std::fread(block, 1, sizeof block, stream)) {
    if (bytes.size() + count > limit) return fail("{}: longer than the limit of {} bytes", printable(name), limit);
    bytes.append(block, count);
  }
  if (std::ferror(stream)) return fail(system_error(name));
  return bytes;
}

Result<std::string> read_file(const std::string& path, std::size_t limit) {
  return open_file(path, "rb").and_then([&](const FileHandle& file) { return read_stream(file.get(), path, limit); });
}

}  // namespace chuhe
