#pragma once

#include "common/record/entry.h"
#include "common/record/writer.h"

// XiangQi Bridge's libraries. The two layouts share only their extension.
namespace chuhe {

/// Version 3: a directory, then a CBR record for each game.
Result<> read_cbl(std::string_view bytes, const RecordSink& sink);

/// Version 2: one zlib stream. The offsets of faults count in the inflated data.
Result<> read_old_cbl(std::string_view bytes, std::optional<Encoding> encoding, const RecordSink& sink);

/// A game for `CblWriter`.
WrittenRecord write_cbl_game(const Record<Xiangqi>& record);

/// Puts games together as a library of version 3. They wait in memory, since the directory comes before them.
class CblWriter {
 public:
  /// The library's name and details are the first game's `Library` tags. `fallback_name` is for a game without them.
  explicit CblWriter(std::string fallback_name = "") : fallback_name_(std::move(fallback_name)) {}

  /// Takes a game's tags and its bytes from `write_cbl_game`, and returns what is lost of its library's details.
  /// Fails if the file would become too long to be read.
  Result<std::vector<FormatLoss>> add(const Tags& tags, std::string game);

  /// Hands over the file, a part at a time.
  Result<> write(const std::function<Result<>(std::string_view)>& output) const;
  /// The whole file.
  std::string bytes() const;

 private:
  std::string fallback_name_;
  Tags details_;
  std::string header_;
  std::vector<std::string> games_;
  std::uint64_t blocks_ = 0;
};

}  // namespace chuhe
