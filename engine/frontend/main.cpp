#include <cstdio>
#include <exception>
#include <mutex>

#include "common/core/standard_streams.h"
#include "common/core/system.h"
#include "engine/frontend/command_line.h"
#include "engine/frontend/qianhong/session.h"

int main(int argc, char** argv) try {
  chuhe::reserve_standard_streams();
  std::mutex mutex;
  const chuhe::engine::Output output = [&](std::string_view text) {
    const std::lock_guard lock(mutex);
    chuhe::write_and_flush(stdout, text);
  };
  const chuhe::engine::Terminal terminal{chuhe::is_terminal(stdout) && chuhe::is_terminal(stdin),
                                         chuhe::output_takes_color()};

  const chuhe::engine::Output errors = [](std::string_view text) { chuhe::write_and_flush(stderr, text); };

  const std::vector<std::string> given = chuhe::program_arguments(argc, argv);
  const std::vector<std::string_view> words(given.begin(), given.end());
  const auto arguments = std::span(words).subspan(1);
  chuhe::Result<> done = chuhe::engine::asks_for_qianhong(arguments)
                             ? chuhe::engine::run_qianhong(arguments, output, errors)
                             : run_command_line(words, output, terminal);
  if (done && std::ferror(stdout)) done = chuhe::fail("standard output could not be written");
  if (done) return chuhe::kExitDone;
  errors("chuhe: " + done.error().message + '\n');
  return chuhe::kExitNothingDone;
} catch (const std::exception& error) {
  std::fprintf(stderr, "chuhe: %s\n", error.what());
  return chuhe::kExitNothingDone;
}
