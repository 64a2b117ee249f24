#pragma once

#include <span>

#include "common/draw/canvas.h"

namespace chuhe::fen2bmp {

/// Uncompressed. With a palette of 16 colours, a pixel is the four-bit index of the nearest; with none, it has 24 bits.
std::string write_bmp(const draw::Image& image, std::span<const std::uint32_t> palette = {});

/// Reads an uncompressed bitmap of 1, 4, 8, 24 or 32 bits a pixel, which must have the given size.
Result<draw::Image> read_bmp(std::string_view bytes, int width, int height);

}  // namespace chuhe::fen2bmp
