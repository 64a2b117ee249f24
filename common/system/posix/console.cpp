#include "common/system/console.h"

#include <clocale>
#include <cwchar>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace chuhe {

bool wait_for_standard_input(std::chrono::milliseconds timeout) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, int(timeout.count())) > 0;
}

bool is_terminal_device(const std::string& path) {
  // `fopen` would block on a pipe, and could make the terminal our controlling one.
  const int descriptor = open(path.c_str(), O_WRONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool terminal = isatty(descriptor) != 0;
  close(descriptor);
  return terminal;
}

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
