#pragma once

#include <functional>
#include <string_view>

namespace chuhe::engine {

/// Writes text in one piece, and flushes it. The search's thread calls it too.
using Output = std::function<void(std::string_view)>;

/// What kind of terminal the console runs on, if any.
struct Terminal {
  bool interactive = false;  ///< a person is typing: greet, prompt, and listen while thinking
  bool color = false;
};

}  // namespace chuhe::engine
