#pragma once

#include <string_view>
#include <vector>

#include "common/rules/games.h"
#include "common/rules/history.h"

// These throw on bad text, which fails the test.
namespace chuhe::test {

template <Game G = Xiangqi>
Position<G> position(std::string_view fen);

/// The game after some moves in coordinates. An empty FEN is the start position.
template <Game G = Xiangqi>
History<G> game(std::string_view fen, std::string_view moves = "");

template <Game G = Xiangqi>
typename G::Move move(std::string_view coordinates);

/// The positions of seeded random games, which are rich in checks, pins and odd material.
template <Game G = Xiangqi>
std::vector<Position<G>> sample_positions(std::size_t count, std::uint64_t seed = 1);

}  // namespace chuhe::test
