#pragma once

#include <array>

#include <boost/json/object.hpp>

#include "common/record/record.h"

namespace chuhe::web_play {

/// A row of a list of games.
struct ListedGame {
  std::string title;
  std::array<std::string, 2> players;
  std::string date;
  std::string result;
  int plies = 0;

  /// What a search looks through: the `name_key` of the row as the page shows it, so that copied text is found.
  std::string search_key(std::string_view number = "") const;
};

/// The title is the record's, or else its event, or else `file_name`.
template <Game G>
ListedGame listed_game(const Record<G>& record, std::string_view file_name = "");

boost::json::object to_json(const ListedGame& game);
ListedGame listed_game_from_json(const boost::json::value& value);

/// What the user typed to find games. Each word must occur, whatever its script, character width, case and accents.
class GameQuery {
 public:
  explicit GameQuery(std::string_view text);

  bool is_empty() const { return words_.empty(); }
  bool matches(std::string_view search_key) const;

 private:
  std::vector<std::string> words_;
};

}  // namespace chuhe::web_play
