#include "league/game/adjudication.h"

namespace chuhe::league {

std::optional<Ending> adjudicate(const Settings& settings, const PlayedGame& game, Color first_mover) {
  const int plies = int(game.moves.size());
  // Whether `agrees` holds for each of the last scores, seen from Red's or White's side.
  const auto holds = [&](const std::optional<ScoreRule>& rule, auto agrees) {
    if (!rule || plies < 2 * std::max(rule->moves, rule->after)) return false;
    for (int ply = plies - 1; ply >= plies - 2 * rule->moves; --ply) {
      const std::optional<client::Score>& score = game.moves[ply].score;
      if (!score) return false;
      const Color mover = ply % 2 == 0 ? first_mover : ~first_mover;
      const double value = scaled(*score, game.scales[mover]);
      if (!agrees(mover == Color::White ? value : -value)) return false;
    }
    return true;
  };
  for (const Color winner : kColors)
    if (holds(settings.resign, [&](double s) { return (winner == Color::White ? s : -s) >= settings.resign->score; }))
      return Ending{win_for(winner), Termination::AdjudicatedWin,
                    fmt::format("{} wins by adjudication of the scores", settings.color_name(winner))};
  if (holds(settings.draw, [&](double score) { return std::abs(score) <= settings.draw->score; }))
    return Ending{Outcome::Draw, Termination::AdjudicatedDraw, "draw by adjudication of the scores"};
  if (settings.max_plies && plies >= *settings.max_plies)
    return Ending{Outcome::Draw, Termination::AdjudicatedLength, "draw by adjudication of the length"};
  return std::nullopt;
}

}  // namespace chuhe::league
