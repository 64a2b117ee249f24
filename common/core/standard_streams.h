#pragma once

namespace chuhe {

/// Call this before opening any file. If a program starts with a standard stream closed, the next file that it opens
/// takes that stream's place, and gets the messages. This fills each such place with a file that cannot be used.
void reserve_standard_streams();

}  // namespace chuhe
