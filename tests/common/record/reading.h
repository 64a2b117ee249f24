#pragma once

#include <string>
#include <vector>

#include "common/record/reader.h"
#include "common/record/writer.h"

namespace chuhe::test {

struct Reading {
  std::vector<RecordEntry> entries;
  std::string error;  ///< of the file as a whole

  /// These throw if there is no such game of Xiangqi.
  const Record<Xiangqi>& record(std::size_t index = 0) const;
  /// The outline of each game, with ` | ` between them.
  std::string outlines() const;
  /// Every fault and the error, a line each, for a file called `f`.
  std::string faults() const;
};

Reading read(std::string bytes, std::string_view path = "");
/// Throws if the format cannot hold the game.
WrittenRecord write(const AnyRecord& record, const WriteOptions& options = {});

/// The whole tree in pre-order, as in `{intro} h2e2 $1 [h9g7] [{preface} b9c7 {comment}]`. Brackets hold the branches
/// wherever there are several.
std::string outline(const AnyRecord& record);
std::string main_line(const Record<Xiangqi>& record);

}  // namespace chuhe::test
