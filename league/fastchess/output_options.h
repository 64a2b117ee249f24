#pragma once

#include <chrono>
#include <set>
#include <string>
#include <vector>

#include "common/notation/move_text.h"

namespace chuhe::league::fastchess {

/// A file that gets a record for each game, as `-pgnout` and `-epdout` name it.
struct GameFileName {
  std::string path;  ///< empty for none
  bool appends = true;
};

/// The flags that say what is printed and written. They are not among the event's stored settings.
struct OutputOptions {
  bool as_cutechess = false;
  std::int64_t rating_interval = 10;  ///< in pairs, but in games for cutechess; 0 for only at the end
  std::int64_t score_interval = 1;    ///< in games
  bool recovers = false;              ///< play on after a crash or a stall
  std::chrono::milliseconds wait{};
  std::string book;  ///< the file of openings

  GameFileName pgn;
  GameFileName epd;
  std::optional<Notation> notation;
  bool is_minimal = false;
  std::set<std::string, std::less<>> figures;  ///< the keys of `-pgnout` that add to each move's comment
  std::vector<std::string> line_patterns;
};

}  // namespace chuhe::league::fastchess
