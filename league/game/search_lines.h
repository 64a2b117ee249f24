#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace chuhe::league {

/// Says whether a line of an engine is to be kept. It is called on the boards' threads.
using LineFilter = std::function<bool(std::string_view)>;

/// Keeps some of what a UCI or UCCI engine says during a search, for those who want more than its score and nodes.
class SearchLines {
 public:
  explicit SearchLines(LineFilter filter) : filter_(std::move(filter)) {}

  void add(std::string_view line);
  /// Of the search that has just ended: first its last line with a score for the best move, which may be empty, and
  /// then those that passed the filter.
  std::vector<std::string> take();

 private:
  LineFilter filter_;
  std::vector<std::string> running_{1};
  std::vector<std::string> ended_;
};

}  // namespace chuhe::league
