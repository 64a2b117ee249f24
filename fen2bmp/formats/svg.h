#pragma once

#include "common/draw/scene.h"

namespace chuhe::fen2bmp {

/// The board is outlines, and a caption is text. Ids differ between diagrams, so several can be pasted into one page.
std::string write_svg(const draw::Scene& scene, const draw::Style& style);

}  // namespace chuhe::fen2bmp
