#pragma once

#include <chrono>
#include <string>

// The standard input and terminals. common/core/system.h has the part that the engine needs too.
namespace chuhe {

/// Returns true as soon as `read_standard_input` would not block, and false after the timeout.
bool wait_for_standard_input(std::chrono::milliseconds timeout);

/// Whether the path names a terminal, as /dev/tty does.
bool is_terminal_device(const std::string& path);

/// The columns that a terminal gives a character: 2 for a Chinese one, 0 for a combining mark, and mostly 1.
int character_width(char32_t code);

}  // namespace chuhe
