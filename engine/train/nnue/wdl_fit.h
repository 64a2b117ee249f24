#pragma once

#include <map>

#include "engine/eval/nnue/inputs.h"
#include "engine/eval/wdl.h"
#include "engine/train/data/shard.h"

namespace chuhe::train {

/// Counts how games went on from each score, and fits the engine's model of chances to that.
class WdlFit {
 public:
  template <Game G>
  void add(const ScoredGame<G>& game) {
    Position<G> pos = game.start;
    for (const auto [move, score] : game.moves) {
      const bool won = game.outcome == win_for(pos.side_to_move());
      count(score, engine::piece_count(pos), game.outcome == Outcome::Draw ? kDraw : won ? kWin : kLoss);
      pos = pos.after(move);
    }
  }

  std::size_t positions() const { return positions_; }
  /// The one under which the results are likeliest.
  engine::WdlModel model() const;
  /// The mean of -ln(the chance of what happened).
  double loss(const engine::WdlModel& model) const;

 private:
  enum End : std::uint8_t { kWin, kDraw, kLoss };

  void count(int score, int pieces, End end);

  std::map<std::pair<int, int>, std::array<double, 3>> ends_;  // by rounded score, and pieces
  std::size_t positions_ = 0;
};

}  // namespace chuhe::train
