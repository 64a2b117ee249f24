#pragma once

#include "common/web/server.h"
#include "engine/play/session/desk.h"

namespace chuhe::web_play {

/// The longest file that a page may send.
inline constexpr std::size_t kLargestUpload = std::size_t(64) << 20;

/// The page and its commands. No request names a program or a path.
web::Site make_site(Desk& desk);

}  // namespace chuhe::web_play
