#pragma once

#include <map>

#include "engine/eval/nnue/features.h"
#include "engine/eval/wdl.h"
#include "engine/train/data/shard.h"

namespace chuhe::train {

/// Counts wins, draws and losses by score and number of pieces, and fits the engine's WDL model to them.
class WdlFit {
 public:
  template <Game G>
  void add(const ScoredGame<G>& game) {
    if (game.outcome == Outcome::Ongoing) return;
    Position<G> pos = game.start;
    for (const auto [move, score] : game.moves) {
      const bool won = game.outcome == win_for(pos.side_to_move());
      count(score, engine::piece_count(pos), game.outcome == Outcome::Draw ? kDraw : won ? kWin : kLoss);
      pos = pos.after(move);
    }
  }

  std::size_t positions() const { return positions_; }
  /// The maximum-likelihood model, found by coordinate descent.
  engine::WdlModel model() const;
  /// The mean negative log-likelihood of the results.
  double loss(const engine::WdlModel& model) const;

 private:
  /// The result for the side to move.
  enum WdlIndex : std::uint8_t { kWin, kDraw, kLoss };

  void count(int score, int pieces, WdlIndex result);

  std::map<std::pair<int, int>, std::array<double, 3>> counts_;  // by rounded score, and pieces
  std::size_t positions_ = 0;
};

}  // namespace chuhe::train
