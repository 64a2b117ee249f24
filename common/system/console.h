#pragma once

#include <chrono>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

// The standard streams and terminals. common/core/system.h has the part that the engine needs too.
namespace chuhe {

/// Makes the standard streams pass bytes unchanged, and a terminal obey its codes, where they do not already.
void prepare_standard_streams();

/// Writes to `stdout` or `stderr`, so that a terminal shows UTF-8 as such. If that fails, `errno` says why.
bool write_standard_stream(std::FILE* stream, std::string_view bytes);

/// Like `read_standard_input`, but none if nothing has come by the timeout.
std::optional<std::string> read_standard_input_within(std::chrono::milliseconds timeout);

/// Whether the path names a terminal, as /dev/tty does.
bool is_terminal_device(const std::string& path);

/// Whether the terminal was opened for this program and will close with it, as after a double click on Windows.
bool has_own_terminal();
/// Only for such a terminal.
void wait_for_key();

/// The columns that a terminal gives a character: 2 for a Chinese one, 0 for a combining mark, and mostly 1.
int character_width(char32_t code);

}  // namespace chuhe
