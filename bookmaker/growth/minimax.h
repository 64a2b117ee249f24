#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

// Minimax on a graph of positions, which has transpositions and cycles. Every score is for the side to move.
namespace chuhe::bookmaker {

/// The child of a move that leads out of the graph.
inline constexpr std::uint32_t kNoChild = UINT32_MAX;

/// A move of the graph.
struct MinimaxMove {
  std::uint32_t child = kNoChild;
  int score = 0;  ///< given if there is no child, and otherwise found by `minimax`
};

/// A position of the graph.
struct MinimaxNode {
  std::vector<MinimaxMove> moves;
  int score = 0;  ///< given if there is no move, and otherwise found by `minimax`
};

/// A node, and the index of one of its moves.
struct MinimaxStep {
  std::uint32_t node = 0;
  std::uint32_t move = 0;
};

/// Scores a repetition for the side to move in the cycle's first node, to which its last move returns.
using CycleJudge = std::function<int(std::span<const MinimaxStep> cycle)>;

/// How many moves may be tried to follow every line within one component: positions that all lead to each other.
inline constexpr std::size_t kCycleEffort = 20'000;

/// Backs the scores up. A node's score is that of a game that starts there, and ends when a position comes again. Where
/// cycles are so tangled that `effort` does not suffice, each of them counts as a draw.
/// Returns the number of each node's component. No move leads to one with a higher number.
std::vector<std::uint32_t> minimax(std::span<MinimaxNode> nodes, const CycleJudge& judge,
                                   std::size_t effort = kCycleEffort);

}  // namespace chuhe::bookmaker
