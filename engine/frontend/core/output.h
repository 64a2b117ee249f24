#pragma once

#include <functional>
#include <string_view>

namespace chuhe::engine {

/// Writes text at once and in one piece. It is called from the search's thread too.
using Output = std::function<void(std::string_view)>;

struct Terminal {
  bool interactive = false;  ///< a person is typing: greet, prompt, and listen while thinking
  bool color = false;
};

}  // namespace chuhe::engine
