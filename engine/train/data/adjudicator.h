#pragma once

#include "common/rules/verdict.h"
#include "engine/search/score.h"

namespace chuhe::train {

inline constexpr int kMaxGamePlies = 400;

/// Ends games whose result is clear, since their positions teach little. It is constexpr so that a GPU can run it.
class Adjudicator {
 public:
  /// Some games are played out, so that the network also sees how a lead is turned into mate.
  constexpr explicit Adjudicator(bool play_to_mate) : play_to_mate_(play_to_mate) {}

  /// Takes the score of each move, and the plies that count towards the move limit. Ongoing means to play on.
  constexpr Outcome adjudicate(engine::Score for_white, int counted_plies) {
    const int leader = for_white >= kWinScore ? 1 : for_white <= -kWinScore ? -1 : 0;
    won_plies_ = leader * won_plies_ > 0 ? won_plies_ + leader : leader;
    drawn_plies_ = for_white >= -kDrawScore && for_white <= kDrawScore ? drawn_plies_ + 1 : 0;
    if (engine::is_decisive(for_white) || (!play_to_mate_ && leader * won_plies_ >= 4))
      return win_for(for_white > 0 ? Color::White : Color::Black);
    const bool drawn = (drawn_plies_ >= 12 && counted_plies >= 12) || (!play_to_mate_ && counted_plies >= 50);
    return drawn || ++plies_ == kMaxGamePlies ? Outcome::Draw : Outcome::Ongoing;
  }

 private:
  static constexpr engine::Score kWinScore = 900;
  static constexpr engine::Score kDrawScore = 25;

  bool play_to_mate_;
  int plies_ = 0;
  int won_plies_ = 0;  // negative for Black
  int drawn_plies_ = 0;
};

}  // namespace chuhe::train
