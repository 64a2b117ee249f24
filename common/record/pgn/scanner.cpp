#include "common/record/pgn/scanner.h"

#include <utility>

#include "common/record/pgn/syntax.h"
#include "common/text/line_ends.h"

namespace chuhe {

PgnScanner::PgnScanner(ByteSource& source, std::optional<Encoding> encoding, std::uint64_t first_line)
    : PgnScanner(
          [stream = TextStream(source, encoding)](DecodedText& window) mutable { return stream.append_to(window); },
          first_line) {}

[[gnu::noinline]] void PgnScanner::refill(std::size_t count) {
  dropped_ += at_;
  window_.text.erase(0, std::exchange(at_, 0));
  while (window_.text.size() < count && !ended_) ended_ = !supply_(window_);
}

std::string_view PgnScanner::next_word() {
  // Between most words is one space or one line feed.
  if (const std::string_view text = ahead(); text.size() > 1 && (text[0] == ' ' || text[0] == '\n')) {
    ++at_;
    line_ += text[0] == '\n' ? 1 : 0;
    at_line_start_ |= text[0] == '\n';
  }
  for (;;) {
    const std::string_view text = ahead();
    const Character c = first_narrow(text);
    if (c.code > ' ' || c.length == 0) return text;
    at_ += c.length;
    if (c.code == '\n' || (c.code == '\r' && !text.starts_with("\r\n") && !text.starts_with("\r\r\n"))) {
      ++line_;
      at_line_start_ = true;
    }
  }
}

void PgnScanner::skip_lines(std::size_t count) {
  line_ += count_line_ends(std::string_view(window_.text).substr(at_, count));
  skip(count);
}

void PgnScanner::skip_rest_of_line() {
  while (const std::size_t length = first_line(ahead()).size()) skip(length);
}

PgnScanner::Enclosed PgnScanner::take_enclosed(std::string_view opener, std::string_view closer) {
  constexpr std::size_t kNone = std::string_view::npos;
  std::size_t tags = kNone;
  std::size_t end = 0;
  int depth = 1;
  bool closed = false;
  for (; end < kMaxComment; ++end) {
    const std::string_view rest = ahead(end + kLookAhead).substr(end);
    if (rest.empty()) break;
    if (rest[0] != opener[0] && rest[0] != closer[0] && rest[0] != '\n' && rest[0] != '\r') continue;
    if (rest.starts_with(opener)) {
      // A comment may quote tags. But if another comment opens after them, they were the next game's.
      if (tags != kNone) break;
      depth += int(opener == "(" || opener == "（");
    }
    closed = rest.starts_with(closer) && --depth == 0;
    if (closed) break;
    if (tags == kNone && (rest[0] == '\n' || rest[0] == '\r') && starts_with_tag(rest.substr(1))) tags = end;
    if (tags != kNone && opener != "{") break;
  }
  if (!closed && tags != kNone) end = tags;
  Enclosed enclosed{window_.text.substr(at_, end), closed};
  skip_lines(end + (closed ? closer.size() : 0));
  return enclosed;
}

}  // namespace chuhe
