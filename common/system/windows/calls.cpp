#include "common/system/windows/calls.h"

#include <fcntl.h>
#include <io.h>

#include "common/core/strings.h"
#include "common/core/system.h"

namespace chuhe {

std::string describe_windows_error(DWORD code) {
  wchar_t text[512];
  const DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, code, 0,
                                      text, DWORD(std::size(text)), nullptr);
  return length > 0 ? printable(trim(from_wide({text, length}))) : fmt::format("{:#x}", code);
}

FileHandle stream_of(Handle handle) {
  if (!handle) return nullptr;
  return FileHandle(_fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle.release()), _O_BINARY), "r+b"));
}

}  // namespace chuhe
