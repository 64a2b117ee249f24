#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/text/byte_source.h"
#include "common/text/encoding.h"

namespace chuhe {

/// UTF-8 text, and what its decoding has shown.
struct DecodedText {
  std::string text;
  std::optional<Encoding> encoding;  ///< at its end; none while the source has all been ASCII
  bool damaged = false;              ///< some bytes had to be replaced by U+FFFD
};

/// A stretch of a source whose encodings are settled, so that any thread can decode it.
class TextBlock {
 public:
  void append_to(DecodedText& decoded) const;

 private:
  friend class TextStream;

  /// Bytes in one encoding, or in ASCII.
  struct Run {
    std::size_t size;
    std::optional<Encoding> encoding;
  };

  std::string bytes_;
  std::vector<Run> runs_;
  std::optional<Encoding> last_encoding_;
};

/// Decodes a source of any length block by block. No block ends within a character.
///
/// Big collections are made by joining files, so their encoding can change from game to game. It is therefore detected
/// piece by piece. A piece ends where a block of `[tags]` begins, and keeps the encoding of the one before unless it
/// clearly shows another.
class TextStream {
 public:
  /// A block has at least this many bytes of the source, unless it is the last.
  static constexpr std::size_t kBlockSize = 1 << 17;

  /// Detects the encoding unless one is given. The source must outlive the stream.
  explicit TextStream(ByteSource& source, std::optional<Encoding> encoding = {});

  /// None at the end.
  std::optional<TextBlock> next_block();
  /// Decodes the next block. False at the end.
  bool append_to(DecodedText& decoded);

 private:
  ByteSource& source_;
  std::optional<Encoding> encoding_;
  bool fixed_;  // the encoding was given, or is UTF-16
};

}  // namespace chuhe
