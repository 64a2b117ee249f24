#pragma once

#include <tuple>

#include "common/book/book.h"
#include "common/engine_interface/engine_interface.h"

namespace chuhe::web_play {

/// What stays the same while the program runs: the engine, the rules and the books.
struct PlayConfig {
  std::tuple<client::EngineFactory<Xiangqi>, client::EngineFactory<Chess>> engine_factories;
  /// The options that the user set. `Style`, `Contempt` and `OwnBook` among them are for the opponent only.
  std::vector<protocol::SetOption> engine_options;
  std::string engine_name;
  bool has_styles = false;              ///< the engine offers the risky style
  std::vector<std::string_view> games;  ///< those that the engine plays
  std::tuple<Xiangqi::Rules, Chess::Rules> rules;
  std::tuple<book::Book<Xiangqi>, book::Book<Chess>> books;
};

}  // namespace chuhe::web_play
