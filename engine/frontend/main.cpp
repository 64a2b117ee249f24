#include <cstdio>
#include <cstdlib>
#include <exception>
#include <mutex>

#include <unistd.h>

#include "engine/frontend/command_line.h"

int main(int argc, char** argv) try {
  std::mutex mutex;
  const chuhe::engine::Output output = [&](std::string_view text) {
    const std::lock_guard lock(mutex);
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
  };
  const bool screen = isatty(STDOUT_FILENO) != 0;
  const chuhe::engine::Terminal terminal{screen && isatty(STDIN_FILENO) != 0,
                                         screen && std::getenv("NO_COLOR") == nullptr};

  chuhe::Result<> done = run_command_line(std::vector<std::string_view>(argv + 1, argv + argc), output, terminal);
  if (done && std::ferror(stdout)) done = chuhe::fail("standard output could not be written");
  if (done) return chuhe::kExitDone;
  std::fprintf(stderr, "chuhe: %s\n", done.error().message.c_str());
  return chuhe::kExitNothingDone;
} catch (const std::exception& error) {
  std::fprintf(stderr, "chuhe: %s\n", error.what());
  return chuhe::kExitNothingDone;
}
