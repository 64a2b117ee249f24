#pragma once

#include <gmock/gmock.h>

#include "common/core/strings.h"
#include "engine/play/library/bundle.h"
#include "engine/play/library/json_members.h"
#include "engine/play/session/tab.h"
#include "tests/support/memory_store.h"

namespace chuhe::web_play {

using Query = decltype(Action::parameters);

/// Drives a tab as its page does, and stands in for its engine.
class Page {
 public:
  explicit Page(Store& store, Query start_with = {})
      : tab(config(), store), started(act("start", std::move(start_with))) {}

  json::value act(const char* action, Query query = {}, std::string body = "") {
    query["action"] = action;
    query.emplace("notation", "iccs");
    return parse_json(tab.handle({std::move(query), std::move(body)}));
  }
  std::string refusal(const char* action, Query query = {}, std::string body = "") {
    return text_of(act(action, std::move(query), std::move(body)).at("error"));
  }
  /// Does an action that must succeed.
  void must(const char* action, Query query = {}, std::string body = "") {
    const json::value reply = act(action, std::move(query), std::move(body));
    EXPECT_EQ(text_of(reply.at("error")) + text_of(reply.at("confirm")), "") << action;
  }

  /// A part of the state by its JSON pointer, such as `/match/level`. A string comes without its quotes.
  std::string operator[](std::string_view pointer) const { return part_of(parse_json(tab.state()), pointer); }
  static std::string part_of(const json::value& whole, std::string_view pointer) {
    const json::value& part = whole.at_pointer(pointer);
    return part.is_string() ? text_of(part) : json::serialize(part);
  }

  void open(std::string_view text, std::string_view name = "") {
    must("open", {{"name", std::string(name)}}, bundle_of(name, text));
  }
  void new_game(const char* side, const char* time = "0") {
    must("new",
         {{"game", "xiangqi"}, {"side", side}, {"level", "3"}, {"time", time}, {"increment", "2"}, {"leave", "true"}});
  }
  /// Makes the moves for whoever has the turn.
  void make(std::string_view moves) {
    for (const std::string_view move : split_words(moves)) {
      if ((*this)["/task"] == "move")
        tab.report({.number = tab.job_number(), .move = std::string(move)});
      else
        must("move", {{"move", std::string(move)}});
    }
  }
  void comment(std::string text) { must("comment", {{"node", (*this)["/node"]}}, std::move(text)); }

  std::string file(const char* scope = "game", const char* format = "pgn") {
    must("export", {{"scope", scope}, {"format", format}});
    return tab.handle({{{"action", "file"}}, ""});
  }
  std::string main_line() {
    std::vector<std::string_view> moves;
    const json::value record = parse_json(file("game", "json"));
    for (const json::value& move : record.at("moves").as_array()) moves.emplace_back(move.as_string());
    return join(moves, " ");
  }
  json::array listed(const char* list, const char* text = "") {
    return act("list", {{"list", list}, {"text", text}, {"count", "200"}}).at("games").as_array();
  }

  Tab tab;
  json::value started;

 private:
  static const PlayConfig& config() {
    static const PlayConfig kConfig{.engine_name = "Engine", .games = {Xiangqi::kName, Chess::kName}};
    return kConfig;
  }
};

/// One page on an empty store.
class PlayPage : public testing::Test {
 protected:
  test::MemoryStore store_;
  Page page_{store_};
};

inline constexpr std::string_view kShortMate = "b2e2 b7e7 h2h4 a6a5 e2e6 e7e3 h4e4";

}  // namespace chuhe::web_play
