#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/rules/history.h"

// Moves as a pair of squares: ICCS for Xiangqi (`h2e2`), and UCI's form for chess (`e7e8q`). `Move::name` writes them.
namespace chuhe {

/// The number of the first rank in the usual spelling: 0 for Xiangqi, 1 for chess.
template <Game G>
inline constexpr int kFirstRank = G::Square::kRanks == 10 ? 0 : 1;

template <Game G>
std::optional<typename G::Square> parse_square(std::string_view text);

/// Reads `h2e2`, `H2-E2` or `e7e8q`, legal or not. Some hosts number Xiangqi's ranks from 1.
template <Game G>
std::optional<typename G::Move> parse_coordinates(std::string_view text, int first_rank = kFirstRank<G>);

template <Game G>
std::string to_coordinates(typename G::Move move, int first_rank = kFirstRank<G>);

/// Reads a legal move. The error says what is wrong with any other.
template <Game G>
Result<typename G::Move> parse_legal_move(const Position<G>& pos, std::string_view text,
                                          int first_rank = kFirstRank<G>);

/// Plays moves from `first`. The error names the one at fault by its place in the list.
template <Game G>
Result<History<G>> play_moves(const Position<G>& first, std::span<const std::string_view> moves,
                              int first_rank = kFirstRank<G>);

}  // namespace chuhe
