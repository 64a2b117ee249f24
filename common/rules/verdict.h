#pragma once

#include <string_view>
#include <vector>

#include "common/rules/types.h"

namespace chuhe {

/// The result of a game.
enum class Outcome : std::uint8_t { Ongoing, WhiteWins, RedWins = WhiteWins, BlackWins, Draw };

constexpr Outcome win_for(Color color) { return color == Color::White ? Outcome::WhiteWins : Outcome::BlackWins; }

/// As PGN writes it.
constexpr std::string_view to_string(Outcome outcome) {
  constexpr std::string_view kTexts[] = {"*", "1-0", "0-1", "1/2-1/2"};
  return kTexts[int(outcome)];
}

/// Why a game ended.
enum class Reason : std::uint8_t {
  None,
  Checkmate,
  Stalemate,
  Repetition,
  PerpetualCheck,  ///< a draw when both sides do it
  PerpetualChase,  ///< a draw when both sides do it
  MoveLimit,
  InsufficientMaterial,
};

/// A result and its reason.
struct Ruling {
  Outcome outcome = Outcome::Ongoing;
  Reason reason = Reason::None;

  bool over() const { return outcome != Outcome::Ongoing; }
  bool operator==(const Ruling&) const = default;
};

/// What one move of a repetition did.
template <class G>
struct CycleMove {
  int ply = 0;  ///< 1 for the first move of the history
  Color mover = Color::White;
  typename G::Move move;
  bool checks = false;
  std::vector<PlacedPiece<G>> chases;  ///< newly threatened pieces, where they stand after the move
  std::vector<PlacedPiece<G>>
      perpetually_chased;  ///< those of them that are chased perpetually: by every move of this side
};

/// A ruling with its evidence: for a repetition, every move since the position first occurred.
template <class G>
struct Verdict : Ruling {
  std::vector<CycleMove<G>> cycle;
};

}  // namespace chuhe
