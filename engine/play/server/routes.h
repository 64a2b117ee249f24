#pragma once

#include "common/web/server.h"
#include "engine/play/session/shared_state.h"

namespace chuhe::web_play {

/// The longest file that a page may send.
inline constexpr std::size_t kLargestUpload = std::size_t(64) << 20;

/// The page and its API. No request names a program or a path.
web::Site make_site(SharedState& shared);

}  // namespace chuhe::web_play
