#include "tests/support/child.h"

#include <stdexcept>

namespace chuhe::test {

void Child::send(std::string_view lines) {
  if (!program_.write(std::string(lines) + '\n')) throw std::runtime_error("the program is gone");
}

bool Child::read_line(std::string& line) {
  while (unread_.find('\n') == std::string::npos) {
    const std::optional<std::string> bytes = program_.read(std::chrono::minutes(1));
    if (!bytes) throw std::runtime_error("the program hangs");
    if (bytes->empty()) return false;
    unread_ += *bytes;
  }
  line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return true;
}

Lines Child::read_until(std::string_view prefix) {
  Lines lines;
  std::string heard;
  for (std::string line; read_line(line); heard += '\n' + line) {
    lines.push_back(line);
    if (line.starts_with(prefix)) return lines;
  }
  throw std::runtime_error("the output ended without " + std::string(prefix) + ':' + heard);
}

Lines Child::finish() {
  program_.close_input();
  Lines lines;
  for (std::string line; read_line(line);) lines.push_back(line);
  status_ = program_.wait();
  return lines;
}

Lines containing(const Lines& lines, std::string_view part) {
  Lines found;
  for (const std::string& line : lines)
    if (line.find(part) != std::string::npos) found.push_back(line);
  return found;
}

}  // namespace chuhe::test
