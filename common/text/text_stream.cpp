#include "common/text/text_stream.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/text/detect.h"

namespace chuhe {
namespace {

constexpr std::size_t kPieceSize = 1 << 16;

bool is_ascii(std::string_view bytes) {
  // Without an early exit, the loop is vectorised.
  std::uint8_t bits = 0;
  for (const char byte : bytes) bits |= std::uint8_t(byte);
  return bits < 0x80;
}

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

std::optional<TextBlock> TextStream::next_block() {
  TextBlock block;
  block.bytes_.reserve(std::min(source_.peek(kBlockSize).size(), kBlockSize + kPieceSize));
  while (block.bytes_.size() < kBlockSize) {
    std::string_view ahead = source_.peek(kPieceSize);
    if (ahead.empty()) break;
    if (ahead.size() >= kPieceSize) ahead = ahead.substr(0, whole_characters(ahead.substr(0, kPieceSize), encoding_));
    const std::string_view piece = fixed_ ? ahead : ahead.substr(0, length_before_tags(ahead));
    source_.skip(piece.size());

    const bool is_plain = !fixed_ && is_ascii(piece);
    if (!fixed_ && !is_plain) {
      // The first game may have too little text to tell, so the games after it count too.
      if (!encoding_ && ahead.size() > piece.size()) encoding_ = detect_encoding(ahead);
      encoding_ = detect_encoding(piece, encoding_);
    }
    // A reference, since GCC 12 takes the copy of an empty optional for an uninitialised value.
    static constexpr std::optional<Encoding> kAscii;
    const std::optional<Encoding>& encoding = is_plain ? kAscii : encoding_;
    if (block.runs_.empty() || block.runs_.back().encoding != encoding) block.runs_.push_back({0, encoding});
    block.runs_.back().size += piece.size();
    block.bytes_ += piece;
  }
  if (block.bytes_.empty()) return std::nullopt;
  block.last_encoding_ = encoding_;
  return block;
}

bool TextStream::append_to(DecodedText& decoded) {
  const std::optional<TextBlock> block = next_block();
  if (block) block->append_to(decoded);
  return block.has_value();
}

void TextBlock::append_to(DecodedText& decoded) const {
  std::string_view bytes = bytes_;
  for (const Run& run : runs_) {
    if (run.encoding)
      decoded.damaged |= append_decoded(decoded.text, bytes.substr(0, run.size), *run.encoding) > 0;
    else
      decoded.text += bytes.substr(0, run.size);
    bytes.remove_prefix(run.size);
  }
  decoded.encoding = last_encoding_;
}

}  // namespace chuhe
