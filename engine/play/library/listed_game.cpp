#include "engine/play/library/listed_game.h"

#include "common/core/strings.h"
#include "common/text/name_key.h"
#include "engine/play/library/json_members.h"

namespace chuhe::web_play {

std::string ListedGame::search_key(std::string_view number) const {
  return name_key(fmt::format("{}. {} – {} {} · {} · {}", number, players[0], players[1], title, date, result));
}

template <Game G>
ListedGame listed_game(const Record<G>& record, std::string_view file_name) {
  const Tags& tags = record.tags;
  ListedGame game{std::string(tags["Title"].empty() ? tags["Event"] : tags["Title"]),
                  {std::string(tags[G::color_name(Color::White)]), std::string(tags[G::color_name(Color::Black)])},
                  std::string(tags["Date"]),
                  std::string(to_string(record.result))};
  if (game.title.empty() || game.title == "?") game.title = file_name;
  for (NodeId node = kRoot; (node = record.tree.first_child(node)) != kNoNode;) ++game.plies;
  return game;
}

json::object to_json(const ListedGame& game) {
  return {{"title", game.title},
          {"players", json::array{game.players[0], game.players[1]}},
          {"date", game.date},
          {"result", game.result},
          {"plies", game.plies}};
}

ListedGame listed_game_from_json(const json::value& value) {
  const json::value& players = member_of(value, "players");
  return {text_of(member_of(value, "title")),
          {text_of(element_of(players, 0)), text_of(element_of(players, 1))},
          text_of(member_of(value, "date")),
          text_of(member_of(value, "result")),
          int(number_of(member_of(value, "plies"), kMaxTreeMoves))};
}

GameQuery::GameQuery(std::string_view text) {
  for (const std::string_view word : split_words(text))
    if (std::string key = name_key(word); !key.empty()) words_.push_back(std::move(key));
}

bool GameQuery::matches(std::string_view search_key) const {
  return std::ranges::all_of(words_,
                             [&](const std::string& word) { return search_key.find(word) != std::string::npos; });
}

template ListedGame listed_game(const Record<Xiangqi>&, std::string_view);
template ListedGame listed_game(const Record<Chess>&, std::string_view);

}  // namespace chuhe::web_play
