#pragma once

#include "fen2bmp/draw/canvas.h"

namespace chuhe::fen2bmp {

/// Eight bits a channel, with opacity only if some pixel needs it.
Result<std::string> write_png(const Image& image);

}  // namespace chuhe::fen2bmp
