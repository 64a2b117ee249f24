#pragma once

#include <string>

#include <fmt/core.h>

#include "common/core/version.h"

namespace chuhe::web_play {

/// What the engine calls itself. The tab's module says it too, without having the engine.
inline std::string local_engine_name() { return fmt::format("Chuhe {}", version()); }

}  // namespace chuhe::web_play
