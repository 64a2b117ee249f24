#pragma once

#include <memory>
#include <string>

#include <windows.h>

#include "common/core/files.h"
#include "common/core/windows/errors.h"

// What the files of this folder share.
namespace chuhe {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Null if the call that gave the handle has failed.
inline Handle own(HANDLE handle) { return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle); }

/// Windows's own words for an error, in the user's language.
std::string describe_windows_error(DWORD code = GetLastError());

/// A stream for reading and writing, which takes over the handle. Null if the handle is.
FileHandle stream_of(Handle handle);

/// From now on, Ctrl-C and the closing of the console call `remove_unfinished_files`, unless they are being caught.
void handle_console_events();
/// The program must end after this.
void remove_unfinished_files();

}  // namespace chuhe
