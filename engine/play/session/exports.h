#pragma once

#include "engine/play/session/desk.h"

// The actions that prepare a file. Each returns its bytes, and puts its name and warnings into the reply.
namespace chuhe::web_play {

Result<std::string> export_games(Desk& desk, const Call& call);
Result<std::string> export_book(Desk& desk, const Call& call);

}  // namespace chuhe::web_play
