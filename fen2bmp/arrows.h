#pragma once

#include "common/draw/scene.h"

// The arrows that the user names for a diagram.
namespace chuhe::fen2bmp {

/// Two points such as `h2e2`, or moves of either side in any notation, played one after another from the scene.
/// A colour may follow, as in `炮二平五:red`.
Result<std::vector<draw::Mark>> parse_arrows(std::string_view text, const draw::Scene& scene);

}  // namespace chuhe::fen2bmp
