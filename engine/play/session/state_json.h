#pragma once

#include <boost/json/object.hpp>

#include "engine/play/game/session.h"
#include "engine/play/session/config.h"

// The JSON that the page receives; page/protocol.d.ts describes it. The page knows no rules, so all is worked out here.
namespace chuhe::web_play {

/// The members of `State` that come from the game on the board.
boost::json::object state_json(const AnySession& session, const PlayConfig& config, Notation notation);
/// A `Review`, or null.
boost::json::value review_json(const AnySession& session, Notation notation);

}  // namespace chuhe::web_play
