#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

// Colours here are 0xAARRGGBB, and their opacity is ignored.
namespace chuhe::fen2bmp {

/// How many pixels have each colour.
using Histogram = std::unordered_map<std::uint32_t, std::uint32_t>;

/// At most `size` colours that stand for the histogram's. giflib's quantiser keeps five bits a channel, which would
/// turn wood into stripes and white into grey.
std::vector<std::uint32_t> choose_palette(const Histogram& histogram, std::size_t size);

int nearest_colour(std::span<const std::uint32_t> palette, std::uint32_t colour);

}  // namespace chuhe::fen2bmp
