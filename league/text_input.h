#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "common/core/line_splitter.h"
#include "common/core/result.h"
#include "common/system/process.h"

namespace chuhe::league {

inline constexpr std::size_t kLargestTextFile = 512 << 20;

/// A user's file, or the standard input for `-`, as UTF-8 with LF line ends and spaces for tabs.
Result<std::string> read_text(const std::string& path);

/// The lines of the standard input, for a program that must also watch an engine.
class StandardInput {
 public:
  bool has_ended() const { return ended_; }
  /// Returns the lines that have arrived, or that arrive within `timeout`.
  std::vector<std::string> take_lines(std::chrono::milliseconds timeout = {});

 private:
  LineSplitter splitter_{kLongestLine};
  bool ended_ = false;
};

}  // namespace chuhe::league
