#include "common/text/byte_source.h"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// Collections are many small files, so this uses descriptors: stdio would add a system call and a buffer to each.
namespace chuhe {
namespace {

constexpr std::size_t kBlockSize = 1 << 16;
/// A pipe does not tell its length, so it fills memory before it can be refused.
constexpr std::size_t kLongestPipe = 256 << 20;
/// Up to this size a buffer may grow by doubling.
constexpr std::size_t kSmallSource = 1 << 20;

/// The bytes that are left of a plain file.
std::optional<std::uint64_t> unread_size(int descriptor) {
  struct stat status{};
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return std::max<off_t>(status.st_size - lseek(descriptor, 0, SEEK_CUR), 0);
}

Error last_error() { return {std::generic_category().message(errno)}; }

}  // namespace

Result<ByteSource> ByteSource::open(const std::string& path) {
  const int descriptor =
      path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return fail(last_error());
  return ByteSource(descriptor);
}

ByteSource::ByteSource(ByteSource&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, kEnded)),
      buffer_(std::move(other.buffer_)),
      start_(other.start_),
      failure_(std::move(other.failure_)) {}

ByteSource::~ByteSource() { close(); }

void ByteSource::close() {
  if (descriptor_ != kEnded) ::close(std::exchange(descriptor_, kEnded));
}

std::string_view ByteSource::peek(std::size_t count) {
  while (buffer_.size() - start_ < count && descriptor_ != kEnded) {
    buffer_.erase(0, std::exchange(start_, 0));
    char block[kBlockSize];
    const ssize_t size = read(descriptor_, block, sizeof block);
    if (size < 0 && errno == EINTR) continue;
    if (size < 0) failure_ = last_error();
    if (size > 0)
      buffer_.append(block, size);
    else
      close();
  }
  return std::string_view(buffer_).substr(start_);
}

Result<std::string_view> ByteSource::rest(std::size_t limit) {
  std::string_view what = "the file";
  const auto too_long = [&] { return fail("{} is longer than the limit of {} MiB", what, limit >> 20); };
  if (const std::size_t held = peek(kSmallSource).size(); descriptor_ != kEnded) {
    const std::optional<std::uint64_t> unread = unread_size(descriptor_);
    if (unread && held + *unread > limit) return too_long();
    if (!unread && limit > kLongestPipe) {
      what = "the input, which comes from a pipe,";
      limit = kLongestPipe;
    }
    buffer_.reserve((unread ? held + *unread : limit) + kBlockSize);
  }
  const std::string_view bytes = peek(limit + 1);
  if (failure_) return fail(*failure_);
  if (bytes.size() > limit) return too_long();
  return bytes;
}

}  // namespace chuhe
