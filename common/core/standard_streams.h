#pragma once

namespace chuhe {

/// Call this before opening any file. A program can be started with descriptor 0, 1 or 2 closed, and the next file
/// would get that number, and with it the messages. Each closed one is taken, and using it still fails.
void reserve_standard_streams();

}  // namespace chuhe
