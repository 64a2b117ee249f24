#pragma once

#include <cstdint>
#include <span>
#include <vector>

// BOOK.DAT keeps 32 bits of a position's hash. A walk over a large book tries millions of positions, so hundreds of
// them match the key of another by chance. This file tells such collisions from the book's own positions.
//
// A chance match can go on for some moves, since a move changes two equal keys alike. But a book stores each position
// under its own key or its mirror image's, at random, and only one of the two keys matches by chance. So a line that
// goes on under the other key is real. So is one that transposes into a known position, for the walk compares 64 bits.
namespace chuhe::bookmaker {

/// A position of a walk. Each but the first has an earlier one as its parent.
struct WalkNode {
  std::uint32_t parent = 0;
  std::uint16_t move = 0;  ///< the bits of the move from there
  std::uint8_t gaps = 0;   ///< moves in a row that the book lacks; 0 wherever it has rows
  std::uint8_t tries = 0;  ///< the moves that were tried from here to cross a gap
  std::uint8_t ply = 0;    ///< its distance from the root, modulo 256
  bool in_book = false;
  bool mirrored = false;           ///< its rows are those of its mirror image
  bool under_greater_key = false;  ///< they are under the greater of its two keys
  bool across_gap = false;         ///< the book lacks the move from the parent
  bool transposed = false;         ///< a book move joins it to another line
};

/// A row whose key matches a node's position, perhaps by a collision.
struct KeyMatch {
  std::uint32_t node = 0;
  std::uint32_t row = 0;
  std::uint32_t next = 0;  ///< the node that its move added, or 0 if the position was known
  bool transposes = false;
  bool repeated = false;  ///< the key has this move twice, as it does for two positions that both play it
};

/// For each match, true unless it is a collision. `rows` is the book's size.
std::vector<bool> find_real_matches(std::span<const WalkNode> nodes, std::span<const KeyMatch> matches,
                                    std::size_t rows);

}  // namespace chuhe::bookmaker
