#include "common/text/byte_source.h"

#include <cerrno>
#include <system_error>
#include <utility>

#include "common/core/system.h"
#include "common/core/translation.h"

namespace chuhe {
namespace {

constexpr std::size_t kBlockSize = 1 << 16;
/// A pipe does not tell its length, so it fills memory before it can be refused.
constexpr std::size_t kLongestPipe = 256 << 20;
/// Up to this size a buffer may grow by doubling.
constexpr std::size_t kSmallSource = 1 << 20;

/// How many bytes are left of a file that has been read in part. A pipe or a device does not tell.
std::optional<std::uint64_t> unread_size(std::FILE* stream) {
  const long position = std::ftell(stream);
  if (position <= 0 || std::fseek(stream, 0, SEEK_END) != 0) return std::nullopt;
  const long end = std::ftell(stream);
  if (std::fseek(stream, position, SEEK_SET) != 0 || end < position) return std::nullopt;
  return end - position;
}

Error last_error() { return {std::string(translate(std::generic_category().message(errno)))}; }

}  // namespace

Result<ByteSource> ByteSource::open(const std::string& path) {
  ByteSource source;
  source.stream_ = stdin;
  if (path == "-") return source;
  source.stream_ = open_stream(path, "rb");
  if (source.stream_ == nullptr) return fail(last_error());
  source.file_.reset(source.stream_);
  // Collections are many small files, and a second buffer would cost each of them a system call.
  std::setvbuf(source.stream_, nullptr, _IONBF, 0);
  return source;
}

std::string_view ByteSource::peek(std::size_t count) {
  while (buffer_.size() - start_ < count && stream_ != nullptr) {
    buffer_.erase(0, std::exchange(start_, 0));
    char block[kBlockSize];
    const std::size_t size = std::fread(block, 1, sizeof block, stream_);
    if (std::ferror(stream_)) failure_ = last_error();
    buffer_.append(block, size);
    if (size < sizeof block) {
      stream_ = nullptr;
      file_.reset();
    }
  }
  return std::string_view(buffer_).substr(start_);
}

Result<std::string_view> ByteSource::rest(std::size_t limit) {
  bool is_pipe = false;
  const auto too_long = [&] {
    return is_pipe ? fail("the input, which comes from a pipe, is longer than the limit of {} MiB", limit >> 20)
                   : fail("the file is longer than the limit of {} MiB", limit >> 20);
  };
  if (const std::size_t held = peek(kSmallSource).size(); stream_ != nullptr) {
    const std::optional<std::uint64_t> unread = unread_size(stream_);
    if (unread && held + *unread > limit) return too_long();
    if (!unread && limit > kLongestPipe) {
      is_pipe = true;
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
