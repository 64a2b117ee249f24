#pragma once

#include "engine/play/session/shared_state.h"

// The JSON that the page receives; page/state.d.ts describes it. The page knows no rules, so all is worked out here.
namespace chuhe::web_play {

std::string state_json(const SharedState& shared, Notation notation);
/// The games of the open file, and the earlier games.
std::string games_json(const SharedState& shared);
std::string indexes_json(std::span<const std::size_t> indexes);

/// The server's reply to one of the page's actions.
struct ActionResult {
  std::string error;
  std::vector<std::string> warnings;
  std::size_t games = 0;  ///< in the file that was opened
  std::string move;       ///< the typed move, in coordinates
};
std::string result_json(const ActionResult& result);

}  // namespace chuhe::web_play
