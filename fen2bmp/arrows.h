#pragma once

#include "common/draw/scene.h"

// The arrows and circles of a diagram: those that the user names, and those that a record has.
namespace chuhe::fen2bmp {

/// Two points such as `h2e2`, or moves of either side in any notation, played one after another from the scene.
/// A colour may follow, as in `炮二平五:red`.
Result<std::vector<draw::Mark>> parse_arrows(std::string_view text, const draw::Scene& scene);

/// What a comment's `[%cal]` and `[%csl]` draw on the game's board.
std::vector<draw::Mark> marks_in_comment(std::string_view comment, GameKind game);

}  // namespace chuhe::fen2bmp
