#include "common/system/temporary_file.h"

#include <algorithm>
#include <random>

#include "common/core/system.h"
#include "common/system/paths.h"
#include "common/system/windows/calls.h"

namespace chuhe {

Result<TemporaryFile> TemporaryFile::create(std::string folder) {
  if (wchar_t usual[MAX_PATH + 1]; folder.empty())
    folder = with_slashes(from_wide({usual, GetTempPathW(DWORD(std::size(usual)), usual)}));
  std::random_device random;
  std::string path =
      fmt::format("{}{}chuhe-{:08x}{:08x}", folder, folder.ends_with('/') ? "" : "/", random(), random());
  FileHandle file = stream_of(own(CreateFileW(to_wide(path).c_str(), GENERIC_READ | GENERIC_WRITE,
                                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                              CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE, nullptr)));
  if (file) return TemporaryFile(std::move(path), std::move(file));
  set_errno_from_last_error();
  return fail("no temporary file can be made in {}", system_error(folder).message);
}

// Windows deletes it when the last handle closes.
void TemporaryFile::drop_name() const {}

// Each call names its place in the file, so that reading does not disturb writing.
Result<> TemporaryFile::append(std::span<const std::byte> bytes) {
  for (DWORD count = 0; !bytes.empty(); bytes = bytes.subspan(count)) {
    OVERLAPPED end{};
    end.Offset = end.OffsetHigh = MAXDWORD;
    if (!WriteFile(handle_of(file_.get()), bytes.data(), DWORD(std::min<std::size_t>(bytes.size(), 1 << 30)), &count,
                   &end)) {
      set_errno_from_last_error();
      return fail(system_error(path_));
    }
  }
  return {};
}

Result<std::size_t> TemporaryFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  std::size_t done = 0;
  for (DWORD count = 1; done < bytes.size() && count > 0; done += count) {
    OVERLAPPED place{};
    place.Offset = DWORD(offset + done);
    place.OffsetHigh = DWORD((offset + done) >> 32);
    if (!ReadFile(handle_of(file_.get()), &bytes[done], DWORD(std::min<std::size_t>(bytes.size() - done, 1 << 30)),
                  &count, &place) &&
        GetLastError() != ERROR_HANDLE_EOF) {
      set_errno_from_last_error();
      return fail(system_error(path_));
    }
  }
  return done;
}

}  // namespace chuhe
