#pragma once

#include <span>

#include "common/draw/scene.h"

namespace chuhe::fen2bmp {

/// Plays the scenes, all of one game, in an endless loop. The last stays three times as long as the others.
Result<std::string> write_gif(std::span<const draw::Scene> scenes, const draw::Style& style, double seconds_each);

}  // namespace chuhe::fen2bmp
