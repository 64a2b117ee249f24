#pragma once

#include "common/draw/scene.h"

namespace chuhe::fen2bmp {

/// Applies edits such as `put Ra0; remove e3; rotate`, which docs/fen2bmp.md lists. The last move and the marks are
/// forgotten, and so are the rights to castle and to take en passant that the new placement rules out.
Result<> apply_edits(draw::Scene& scene, std::string_view edits);

}  // namespace chuhe::fen2bmp
