#include "common/system/temporary_file.h"

#include <cstdlib>

#include <fcntl.h>
#include <unistd.h>

namespace chuhe {

Result<TemporaryFile> TemporaryFile::create(std::string folder) {
  if (const char* usual = std::getenv("TMPDIR"); folder.empty()) folder = usual && *usual ? usual : "/tmp";
  std::string path = folder + "/chuhe-XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  FileHandle file(descriptor < 0 ? nullptr : fdopen(descriptor, "w+b"));
  if (!file) return fail("no temporary file can be made in {}", system_error(folder).message);
  return TemporaryFile(std::move(path), std::move(file));
}

void TemporaryFile::drop_name() const { unlink(path_.c_str()); }

Result<> TemporaryFile::append(std::span<const std::byte> bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() || std::fflush(file_.get()) != 0)
    return fail(system_error(path_));
  return {};
}

Result<std::size_t> TemporaryFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t count = pread(fileno(file_.get()), &bytes[done], bytes.size() - done, off_t(offset + done));
    if (count < 0) return fail(system_error(path_));
    if (count == 0) break;
    done += count;
  }
  return done;
}

}  // namespace chuhe
