#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace chuhe {

/// Splits input that arrives in blocks into lines. A line ends with LF, CR LF or a lone CR.
class LineSplitter {
 public:
  /// A line keeps its first `longest` bytes, and the rest of it is dropped.
  explicit LineSplitter(std::size_t longest) : longest_(longest) {}

  /// The lines that `block` completes, without their line ends.
  std::vector<std::string> add(std::string_view block) {
    std::vector<std::string> lines;
    while (!block.empty()) {
      if (std::exchange(after_return_, false) && block[0] == '\n') block.remove_prefix(1);
      const std::size_t end =
          std::ranges::find_if(block, [](char c) { return c == '\r' || c == '\n'; }) - block.begin();
      partial_ += block.substr(0, std::min(end, longest_ - partial_.size()));
      if (end == block.size()) break;
      lines.push_back(std::exchange(partial_, {}));
      after_return_ = block[end] == '\r';
      block.remove_prefix(end + 1);
    }
    return lines;
  }

  /// Call this at the end of the input. Returns the last line, if it had no line end.
  std::optional<std::string> finish() {
    if (partial_.empty()) return std::nullopt;
    return std::exchange(partial_, {});
  }

 private:
  std::size_t longest_;
  std::string partial_;
  bool after_return_ = false;
};

}  // namespace chuhe
