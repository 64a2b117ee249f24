#pragma once

namespace chuhe {

/// The value of `errno` that is nearest to an error code of Windows.
int errno_of_windows_error(unsigned code);
/// Does that for the last call to Windows, so that `system_error` can tell why it failed.
void set_errno_from_last_error();

}  // namespace chuhe
