#include "common/text/byte_source.h"

#include <cerrno>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

// Collections are many small files, so this uses descriptors: stdio would add a system call and a buffer to each.
namespace chuhe {
namespace {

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
    char block[1 << 16];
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
  const std::string_view bytes = peek(limit + 1);
  if (failure_) return fail(*failure_);
  if (bytes.size() > limit) return fail("the file is longer than the limit of {} MiB", limit >> 20);
  return bytes;
}

}  // namespace chuhe
