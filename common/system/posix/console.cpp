#include "common/system/console.h"

#include <clocale>
#include <cwchar>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "common/core/system.h"

namespace chuhe {

void prepare_standard_streams() {}

bool write_standard_stream(std::FILE* stream, std::string_view bytes) {
  return bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
}

std::optional<std::string> read_standard_input_within(std::chrono::milliseconds timeout) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, int(timeout.count())) > 0 ? std::optional(read_standard_input()) : std::nullopt;
}

bool is_terminal_device(const std::string& path) {
  // `fopen` would block on a pipe, and could make the terminal our controlling one.
  const int descriptor = open(path.c_str(), O_WRONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool terminal = isatty(descriptor) != 0;
  close(descriptor);
  return terminal;
}

// A file manager starts a program without a terminal, or in one that the user has set up.
bool has_own_terminal() { return false; }

void wait_for_key() {}

int character_width(char32_t code) {
  if (code < 0x80) return 1;
  // Our text is UTF-8 whatever the user's locale is.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(utf8);
  const int width = wcwidth(wchar_t(code));
  uselocale(previous);
  return width < 0 ? 1 : width;
}

}  // namespace chuhe
