#include "common/cli/progress.h"

#include <cstdio>
#include <utility>

#include "common/cli/output.h"
#include "common/core/system.h"
#include "common/system/console.h"

namespace chuhe::cli {
namespace {

constexpr std::chrono::milliseconds kFirstDelay{400};
constexpr std::chrono::milliseconds kInterval{150};

}  // namespace

Progress::Progress(bool wanted) : enabled_(wanted && is_terminal(stderr)), due_(Clock::now() + kFirstDelay) {}

void Progress::message(std::string_view line) {
  clear();
  print_message(line);
}

void Progress::clear() {
  if (std::exchange(shown_, false)) write_standard_stream(stderr, "\r\x1b[K");
}

void Progress::draw(std::string_view line) {
  write_standard_stream(stderr, fmt::format("\r{}\x1b[K", without_control_codes(line)));
  shown_ = true;
  due_ = Clock::now() + kInterval;
}

}  // namespace chuhe::cli
