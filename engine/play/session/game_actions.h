#pragma once

#include "common/language/language.h"
#include "engine/play/game/session.h"
#include "engine/play/library/json_members.h"
#include "engine/play/session/parameters.h"

namespace chuhe::web_play {

/// One action under way.
struct Call {
  const Parameters& parameters;
  std::string& body;
  Language language;
  Notation notation;
  json::object& reply;

  std::string_view name() const { return parameters.text("action"); }
  void warn(std::string_view warning) const { reply["warnings"].get_array().emplace_back(warning); }
};

/// Does an action that concerns only the game on the board. Fails if there is none of that name.
template <Game G>
Result<> act_on_game(Session<G>& session, const Call& call);

}  // namespace chuhe::web_play
