#include "common/system/console.h"

#include <algorithm>
#include <future>
#include <thread>

#include <fcntl.h>
#include <io.h>

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/system/windows/calls.h"

namespace chuhe {

void prepare_standard_streams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    DWORD mode = 0;
    // Typed input stays text, so that Ctrl-Z ends it.
    if (!GetConsoleMode(handle_of(stream), &mode))
      _setmode(_fileno(stream), _O_BINARY);
    else if (stream != stdin)
      SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
}

bool write_standard_stream(std::FILE* stream, std::string_view bytes) {
  if (is_terminal(stream)) {
    write_and_flush(stream, bytes);
    return true;
  }
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size()) return false;
  // The C library buffers this one too, unless it is a console.
  return stream != stderr || std::fflush(stream) == 0;
}

// Neither a pipe nor a console's line can be waited for, so a thread reads them.
std::optional<std::string> read_standard_input_within(std::chrono::milliseconds timeout) {
  static std::future<std::string> next;
  if (!next.valid()) {
    std::packaged_task<std::string()> read(read_standard_input);
    next = read.get_future();
    std::thread(std::move(read)).detach();
  }
  return next.wait_for(timeout) == std::future_status::ready ? std::optional(next.get()) : std::nullopt;
}

bool is_terminal_device(const std::string& path) {
  return equal_ignoring_case(path, "CON") || equal_ignoring_case(path, "CONOUT$");
}

bool has_own_terminal() {
  // A program that starts us out of sight, and waits, must not wait for a key.
  STARTUPINFOW start;
  GetStartupInfoW(&start);
  const bool hidden = (start.dwFlags & STARTF_USESHOWWINDOW) != 0 && start.wShowWindow == SW_HIDE;
  DWORD processes[2];
  return !hidden && GetConsoleWindow() != nullptr && is_terminal(stdin) && is_terminal(stdout) &&
         GetConsoleProcessList(processes, 2) == 1;
}

void wait_for_key() {
  const HANDLE input = handle_of(stdin);
  FlushConsoleInputBuffer(input);
  INPUT_RECORD event;
  // Keys such as Shift and Alt do not count, since they serve to copy the text or to leave the window.
  for (DWORD count = 0; ReadConsoleInputW(input, &event, 1, &count);)
    if (event.EventType == KEY_EVENT && event.Event.KeyEvent.bKeyDown && event.Event.KeyEvent.uChar.UnicodeChar != 0)
      return;
}

int character_width(char32_t code) {
  using Range = std::pair<char32_t, char32_t>;
  static constexpr Range kCombining[] = {{0x300, 0x36F},   {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF},
                                         {0x200B, 0x200F}, {0x20D0, 0x20FF}, {0x3099, 0x309A},
                                         {0xFE00, 0xFE0F}, {0xFE20, 0xFE2F}, {0xFEFF, 0xFEFF}};
  static constexpr Range kWide[] = {{0x1100, 0x115F},   {0x2E80, 0x303E},  {0x3041, 0x4DBF},   {0x4E00, 0xA4CF},
                                    {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},  {0xFE10, 0xFE19},   {0xFE30, 0xFE6F},
                                    {0xFF01, 0xFF60},   {0xFFE0, 0xFFE6},  {0x1F300, 0x1F64F}, {0x1F680, 0x1F6FF},
                                    {0x1F900, 0x1F9FF}, {0x20000, 0x3FFFD}};
  const auto holds = [code](const Range& range) { return code >= range.first && code <= range.second; };
  return code < 0x80 ? 1 : std::ranges::any_of(kCombining, holds) ? 0 : std::ranges::any_of(kWide, holds) ? 2 : 1;
}

}  // namespace chuhe
