#pragma once

#include "league/game/game.h"
#include "league/games/losing_move.h"

// What `league review` prints.
namespace chuhe::league {

struct SpelledMove {
  std::string coordinates;  ///< empty for no move
  std::string text;
};

/// A losing move. Its scores are for the side that made it.
struct ReviewedMove {
  int ply = 0;  ///< from 1
  int move_number = 0;
  Phase phase = Phase::Opening;
  std::string fen;  ///< before it
  SpelledMove played;
  SpelledMove better;
  client::Score before;
  client::Score after;
  double lost_chance = 0;
  std::optional<client::Score> own_score;  ///< what the loser said, in its own units
  std::optional<int> own_depth;
};

struct ReviewedLoss {
  std::int64_t game = 0;  ///< from 1
  int opponent = 0;
  Color side = Color::White;
  Termination termination = Termination::None;
  LossCause cause = LossCause::NotLost;
  std::optional<ReviewedMove> move;
};

/// A row for each loss, and then the sums by phase.
std::string losses_text(const Settings& settings, int engine, std::span<const ReviewedLoss> losses);
std::string losses_json(const Settings& settings, int engine, std::span<const ReviewedLoss> losses);
/// The position before each clear mistake, with that move as the one to avoid.
std::string losses_epd(const Settings& settings, int engine, std::span<const ReviewedLoss> losses);

}  // namespace chuhe::league
