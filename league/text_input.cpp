#include "league/text_input.h"

#include <algorithm>
#include <cerrno>
#include <utility>

#include <poll.h>
#include <unistd.h>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/system/process.h"
#include "common/text/detect.h"
#include "common/text/line_ends.h"

namespace chuhe::league {

Result<std::string> read_bytes(const std::string& path) { return read_input(path, kLargestTextFile); }

std::string as_text(std::string_view bytes) {
  std::string text = with_line_ends(decode_text(bytes), "\n");
  std::ranges::replace(text, '\t', ' ');
  return text;
}

Result<std::string> read_text(const std::string& path) { return read_bytes(path).map(as_text); }

std::pair<std::string_view, std::string_view> split_off_fen(std::string_view line) {
  const std::vector<std::string_view> words = split_words(line.substr(0, line.find(';')));
  const auto fits = [&](std::size_t field) {
    const std::string_view word = words[field];
    if (field < 2) return field == 0 || word.size() == 1;
    if (field >= 4) return std::ranges::all_of(word, is_digit);
    return word == "-" ||
           (field == 2 ? word.find_first_not_of("KQkq") == word.npos : word.size() == 2 && is_digit(word[1]));
  };
  std::size_t fields = 0;
  while (fields < std::min<std::size_t>(words.size(), 6) && fits(fields)) ++fields;
  const std::size_t end = fields == 0 ? 0 : words[fields - 1].end() - line.begin();
  return {line.substr(0, end), trim(line.substr(end))};
}

std::vector<std::string> StandardInput::take_lines(std::chrono::milliseconds patience) {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  if (ended_ || poll(&input, 1, int(patience.count())) <= 0) return {};
  char bytes[4096];
  const ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
  if (count < 0 && (errno == EINTR || errno == EAGAIN)) return {};
  ended_ = count <= 0;
  std::vector<std::string> lines;
  for (const char c : ended_ ? std::string_view(partial_.empty() ? "" : "\n") : std::string_view(bytes, count)) {
    if (std::exchange(after_return_, c == '\r') && c == '\n') continue;
    if (c == '\r' || c == '\n')
      lines.emplace_back(without_byte_order_mark(std::exchange(partial_, {})));
    else if (partial_.size() < kLongestLine)
      partial_ += c;
  }
  return lines;
}

}  // namespace chuhe::league
