#include "league/text_input.h"

#include <algorithm>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/system/console.h"
#include "common/text/detect.h"
#include "common/text/line_ends.h"

namespace chuhe::league {

Result<std::string> read_text(const std::string& path) {
  return read_input(path, kLargestTextFile).map([](const std::string& bytes) {
    std::string text = with_line_ends(decode_text(bytes), "\n");
    std::ranges::replace(text, '\t', ' ');
    return text;
  });
}

std::vector<std::string> StandardInput::take_lines(std::chrono::milliseconds timeout) {
  const std::optional<std::string> block = ended_ ? std::nullopt : read_standard_input_within(timeout);
  if (!block) return {};
  ended_ = block->empty();
  std::vector<std::string> lines = splitter_.add(*block);
  if (std::optional<std::string> last = ended_ ? splitter_.finish() : std::nullopt) lines.push_back(std::move(*last));
  for (std::string& line : lines) line = std::string(without_byte_order_mark(line));
  return lines;
}

}  // namespace chuhe::league
