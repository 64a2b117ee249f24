#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "common/record/reader.h"

namespace chuhe {

/// Reads one long text on many threads, and gives exactly the entries that `read_records` gives.
///
/// No rule tells from a few lines where a game starts: tags may stand in a comment, and a game may have none. So each
/// part is parsed on a guess, from wherever it begins. The parser of the part before runs on past its own end. The
/// guess holds from the first game at which the two parsers are in the same state, which is nearly always the second.
/// Until then, the earlier parser's games count.
class PgnParts {
 public:
  /// A part is a `TextBlock`, or a fraction of one. The source must outlive this.
  PgnParts(ByteSource& source, const ReadOptions& options, std::size_t parts_per_block = 1);
  ~PgnParts();

  /// The games that start in a part, or none if the text ends before it. Parts count from 0. Any thread may call this,
  /// once for each part. It waits until the calls for all earlier parts have parsed theirs. `threads` tells
  /// how far ahead to decode.
  std::optional<std::vector<RecordEntry>> read(std::size_t part, unsigned threads = 1);
  /// After the last part: what `read_records` returns.
  Result<RecordFormat> format(std::string_view path) const;

 private:
  class Reading;
  std::unique_ptr<Reading> reading_;
};

}  // namespace chuhe
