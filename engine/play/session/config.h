#pragma once

#include <memory>
#include <tuple>

#include "common/book/book.h"
#include "common/rules/game_kind.h"
#include "engine/play/library/reference_games.h"

namespace chuhe::web_play {

/// What stays the same while the program runs: what the engine offers, the rules, books and database.
struct PlayConfig {
  std::string engine_name;
  bool has_styles = false;                  ///< the engine offers the risky style
  std::vector<std::string_view> games;      ///< those that the engine plays
  GameKind first_game = GameKind::Xiangqi;  ///< of a blank board
  std::tuple<Xiangqi::Rules, Chess::Rules> rules;
  std::tuple<book::Book<Xiangqi>, book::Book<Chess>> books;
  std::shared_ptr<const ReferenceGames> database;  ///< if one was given
};

}  // namespace chuhe::web_play
