#include "tests/support/data.h"

#include <cstdlib>
#include <stdexcept>

#include "common/core/files.h"
#include "common/core/strings.h"

namespace chuhe::test {

std::string data_path(std::string_view relative) {
  const char* folder = std::getenv("CHUHE_DATA");
  if (folder == nullptr) throw std::runtime_error("CHUHE_DATA is not set");
  return fmt::format("{}/{}", folder, relative);
}

std::vector<std::string> data_lines(std::string_view relative) {
  const Result<std::string> text = read_file(data_path(relative), 1 << 28);
  if (!text) throw std::runtime_error(text.error().message);
  std::vector<std::string> lines;
  for (const std::string_view line : split(*text, '\n'))
    if (!line.empty()) lines.emplace_back(line);
  return lines;
}

}  // namespace chuhe::test
