#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/text/text_stream.h"

namespace chuhe {

/// A window that slides over decoded text and counts its lines.
class PgnScanner {
 public:
  /// Enough for any tag or word.
  static constexpr std::size_t kLookAhead = 1 << 16;
  /// The longest real comment has 37 KB.
  static constexpr std::size_t kMaxComment = 16 << 20;

  /// Appends the next block of the text. False at its end.
  using Supply = std::function<bool(DecodedText& window)>;

  explicit PgnScanner(Supply supply, std::uint64_t first_line = 1) : supply_(std::move(supply)), line_(first_line) {}
  PgnScanner(ByteSource& source, std::optional<Encoding> encoding, std::uint64_t first_line = 1);

  /// The text ahead: at least `count` bytes, unless it ends first. It lasts until the next call.
  std::string_view ahead(std::size_t count = kLookAhead) {
    if (window_.text.size() - at_ < count && !ended_) refill(count);
    return {window_.text.data() + at_, window_.text.size() - at_};
  }
  /// Skips white space, and gives the text after it.
  std::string_view next_word();

  /// Skips text that has no line end.
  void skip(std::size_t count) {
    at_ += count;
    at_line_start_ = false;
    last_taken_line_ = line_;
  }
  void skip_lines(std::size_t count);
  void skip_rest_of_line();

  struct Enclosed {
    std::string text;
    bool closed = false;
  };
  /// Takes a comment up to `closer`, after its opener. One that is never closed ends before the next game's tags.
  Enclosed take_enclosed(std::string_view opener, std::string_view closer);

  std::uint64_t line() const { return line_; }
  /// The bytes of text that have passed.
  std::uint64_t offset() const { return dropped_ + at_; }
  /// Whether only white space has passed since the last line end.
  bool at_line_start() const { return at_line_start_; }
  /// Lets the rest of a line count as a line of its own.
  void mark_line_start() { at_line_start_ = true; }
  /// Whether a blank line lies between the last word and here.
  bool after_blank_line() const { return line_ends_since_word() > 1; }
  std::uint64_t line_ends_since_word() const { return line_ - last_taken_line_; }
  /// These two tell of the text up to the window's end.
  std::optional<Encoding> encoding() const { return window_.encoding; }
  bool damaged() const { return window_.damaged; }

 private:
  void refill(std::size_t count);

  Supply supply_;
  DecodedText window_;
  std::size_t at_ = 0;
  std::uint64_t dropped_ = 0;
  std::uint64_t line_;
  std::uint64_t last_taken_line_ = 0;
  bool at_line_start_ = true;
  bool ended_ = false;
};

}  // namespace chuhe
