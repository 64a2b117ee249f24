#include "common/text/text_stream.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/text/detect.h"

namespace chuhe {
namespace {

constexpr std::size_t kPieceSize = 1 << 16;

/// The length of the whole characters in `bytes`, a block that may end in the middle of one.
std::size_t whole_characters(std::string_view bytes, std::optional<Encoding> encoding) {
  if (encoding && is_utf16(*encoding)) {
    const std::size_t size = bytes.size() & ~std::size_t(1);
    const bool ends_in_high_surrogate = (bytes[size - (encoding == Encoding::Utf16Le ? 1 : 2)] & 0xFC) == 0xD8;
    return size - (ends_in_high_surrogate ? 2 : 0);
  }
  // No byte below '0' is part of a longer character in any of these encodings.
  for (std::size_t size = bytes.size(); size > 0; --size)
    if (std::uint8_t(bytes[size - 1]) < '0') return size;
  if ((encoding ? *encoding : detect_encoding(bytes)) == Encoding::Utf8) {
    std::size_t size = bytes.size() - 1;
    while (size > bytes.size() - 4 && (bytes[size] & 0xC0) == 0x80) --size;
    return size;
  }
  std::size_t size = 0;
  while (size + 4 <= bytes.size()) size += std::uint8_t(bytes[size]) <= 0x80 ? 1 : is_digit(bytes[size + 1]) ? 4 : 2;
  return size;
}

/// The length up to the next game's tags: a line that starts with `[` after a line that does not end with `]`.
std::size_t length_before_tags(std::string_view bytes) {
  const std::size_t first = bytes.find('[');
  if (first == std::string_view::npos) return bytes.size();
  for (std::size_t at = bytes.find('[', first + 1); at != std::string_view::npos; at = bytes.find('[', at + 1)) {
    if (bytes[at - 1] != '\n' && bytes[at - 1] != '\r') continue;
    if (bytes[bytes.find_last_not_of(" \t\r\n", at - 1)] != ']') return at;
  }
  return bytes.size();
}

}  // namespace

TextStream::TextStream(ByteSource& source, std::optional<Encoding> encoding)
    : source_(source), encoding_(encoding ? encoding : detect_utf16(source.peek(kPieceSize))), fixed_(encoding_) {}

bool TextStream::append_to(std::string& text) {
  std::string_view ahead = source_.peek(kPieceSize);
  if (ahead.empty()) return false;
  if (ahead.size() >= kPieceSize) ahead = ahead.substr(0, whole_characters(ahead.substr(0, kPieceSize), encoding_));
  const std::string_view piece = fixed_ ? ahead : ahead.substr(0, length_before_tags(ahead));
  source_.skip(piece.size());

  if (!fixed_) {
    if (std::ranges::all_of(piece, [](char c) { return std::uint8_t(c) < 0x80; })) {
      text += piece;
      return true;
    }
    // The first game may have too little text to tell, so the games after it count too.
    if (!encoding_ && ahead.size() > piece.size()) encoding_ = detect_encoding(ahead);
    encoding_ = detect_encoding(piece, encoding_);
  }
  damaged_ |= append_decoded(text, piece, *encoding_) > 0;
  return true;
}

}  // namespace chuhe
