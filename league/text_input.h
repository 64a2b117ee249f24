#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/result.h"

namespace chuhe::league {

inline constexpr std::size_t kLargestTextFile = 512 << 20;

/// A file, or the standard input for `-`.
Result<std::string> read_bytes(const std::string& path);
/// In UTF-8 from any encoding, with plain line ends and spaces.
std::string as_text(std::string_view bytes);
/// Both of these.
Result<std::string> read_text(const std::string& path);

/// Splits a line into the FEN that it starts with, of up to six fields, and the rest.
std::pair<std::string_view, std::string_view> split_off_fen(std::string_view line);

/// The lines of the standard input, for a program that has other things to watch. The rest of a line that is longer
/// than `kLongestLine` is dropped.
class StandardInput {
 public:
  bool has_ended() const { return ended_; }
  /// Those that have arrived, or do so within `patience`.
  std::vector<std::string> take_lines(std::chrono::milliseconds patience = {});

 private:
  std::string partial_;
  bool after_return_ = false;
  bool ended_ = false;
};

}  // namespace chuhe::league
