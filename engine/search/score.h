#pragma once

#include <cstdint>

namespace chuhe::engine {

/// In internal units (docs/primer.md, "Score scales"), for the side to move. From zero outwards come evaluations, wins
/// by the repetition rules or the tablebases, and mates. The last two lose a point for each ply to the end.
using Score = int;

inline constexpr int kMaxPly = 192;
inline constexpr int kMaxDepth = 128;

inline constexpr Score kMate = 32'000;
inline constexpr Score kRuleWin = 30'000;
inline constexpr Score kInfinite = kMate + 1;
inline constexpr Score kNoScore = kMate + 2;
inline constexpr Score kLeastMate = kMate - 1000;
inline constexpr Score kLeastWin = kRuleWin - 1000;
/// Shown for a mate whose line is not known yet.
inline constexpr Score kUnfinishedMate = 10'000;

constexpr bool is_win(Score score) { return score >= kLeastWin; }
constexpr bool is_loss(Score score) { return score <= -kLeastWin; }
constexpr bool is_decisive(Score score) { return is_win(score) || is_loss(score); }
constexpr bool is_mate(Score score) { return score >= kLeastMate || score <= -kLeastMate; }

constexpr Score mate_in_moves(int moves) { return kMate - (2 * moves - 1); }
/// The plies until the game ends. The score must be decisive.
constexpr int plies_to_end(Score score) { return (is_mate(score) ? kMate : kRuleWin) - (score < 0 ? -score : score); }

/// What a score says about the true value.
enum class Bound : std::uint8_t { None, Upper, Lower, Exact };

/// Whether `bound` is `side`, or exact.
constexpr bool includes(Bound bound, Bound side) { return (int(bound) & int(side)) != 0; }

}  // namespace chuhe::engine
