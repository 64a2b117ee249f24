#pragma once

#include <optional>
#include <string>

#include "common/text/byte_source.h"
#include "common/text/encoding.h"

namespace chuhe {

/// Decodes a source of any length piece by piece.
///
/// Big collections are made by joining files, so their encoding can change from game to game. A piece therefore ends
/// where a block of `[tags]` begins, and keeps the encoding of the one before unless it clearly shows another.
class TextStream {
 public:
  /// Detects the encoding unless one is given. The source must outlive the stream.
  explicit TextStream(ByteSource& source, std::optional<Encoding> encoding = {});

  /// Appends the next piece to `text`. False at the end.
  bool append_to(std::string& text);

  /// The encoding of the text so far; none while it has all been ASCII.
  std::optional<Encoding> encoding() const { return encoding_; }
  /// Whether any bytes so far had to be replaced by U+FFFD.
  bool damaged() const { return damaged_; }

 private:
  ByteSource& source_;
  std::optional<Encoding> encoding_;
  bool fixed_;  // the encoding was given, or is UTF-16
  bool damaged_ = false;
};

}  // namespace chuhe
