#pragma once

#include "common/web/server.h"
#include "engine/play/server/tabs.h"

namespace chuhe::web_play {

/// The page, and the routes that page/transport.js calls. `tabs` must outlive the site.
web::Site make_site(Tabs& tabs);

}  // namespace chuhe::web_play
