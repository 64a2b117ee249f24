#pragma once

#include "common/review/review.h"

// Where a lost game went wrong. docs/league-results.md explains the rules.
namespace chuhe::league {

enum class Phase : std::uint8_t { Opening, Middlegame, Endgame };
inline constexpr std::string_view kPhaseNames[] = {"opening", "middlegame", "endgame"};

/// By the strong pieces that are left, and the move number.
template <Game G>
Phase phase_of(const Position<G>& position);

/// Why a game was lost.
enum class LossCause : std::uint8_t {
  Move,     ///< one move was an inaccuracy or worse
  Drift,    ///< the game slipped away, and no move lost much
  Book,     ///< it was lost when the given opening ended
  NotLost,  ///< it ended by a fault, a resignation or an adjudication in a position that was not lost
};
inline constexpr std::string_view kLossCauseNames[] = {"move", "drift", "book", "not-lost"};

struct LosingMove {
  LossCause cause = LossCause::NotLost;
  std::optional<int> ply;  ///< from which the move was made; only for `Move` and `Drift`
};

/// The loser's costliest move since the game was last even. The first `book_plies` moves were not the engines' own.
template <Game G>
LosingMove find_losing_move(const review::GameReview<G>& review, Color loser, int book_plies);

}  // namespace chuhe::league
