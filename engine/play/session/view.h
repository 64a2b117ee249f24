#pragma once

#include "engine/play/session/desk.h"

// The desk as JSON, with all that needs the rules worked out. page/state.d.ts describes it.
namespace chuhe::web_play {

std::string state_json(const Desk& desk, Notation notation);
std::string games_json(const Desk& desk);

/// The answer to a command.
struct Report {
  std::string error;
  std::vector<std::string> warnings;
  std::size_t games = 0;  ///< in the file that was opened
  std::string move;       ///< that was read, in coordinates
};
std::string report_json(const Report& report);

}  // namespace chuhe::web_play
