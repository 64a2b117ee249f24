#pragma once

#include "common/draw/canvas.h"

namespace chuhe::fen2bmp {

/// Eight bits a channel, with opacity only if some pixel needs it. A `dpi` of 0 states no size on paper.
Result<std::string> write_png(const draw::Image& image, int dpi);

}  // namespace chuhe::fen2bmp
