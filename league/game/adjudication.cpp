#include "league/game/adjudication.h"

namespace chuhe::league {

std::optional<Ending> adjudicate(const Settings& settings, const PlayedGame& game, const GameCounters& counters) {
  const bool as_fastchess = settings.conventions->counts_moves_as_fastchess;
  const int plies = int(game.moves.size());
  const int moves_played = as_fastchess ? counters.fullmove_number - 1 : plies / 2;
  const auto mover_of = [&](int ply) { return ply % 2 == 0 ? counters.first_mover : ~counters.first_mover; };
  // Whether `agrees` holds for each of the last scores, seen from Red's or White's side.
  const auto holds = [&](const std::optional<ScoreRule>& rule, auto agrees) {
    if (!rule || moves_played < rule->after) return false;
    const int step = rule->two_sided ? 1 : 2;
    for (int ply = plies - 1; ply >= plies - 2 * rule->moves; ply -= step) {
      if (ply < 0 || !game.moves[ply].score) return false;
      const double value = scaled(*game.moves[ply].score, game.scales[mover_of(ply)]);
      if (!agrees(mover_of(ply) == Color::White ? value : -value)) return false;
    }
    return true;
  };
  for (const Color winner : kColors) {
    // By its own scores alone, an engine can only lose. fastchess waits for the loser's move in either case.
    if (settings.resign && (as_fastchess || !settings.resign->two_sided) && winner == mover_of(plies - 1)) continue;
    if (holds(settings.resign, [&](double s) { return (winner == Color::White ? s : -s) >= settings.resign->score; }))
      return Ending{win_for(winner), Termination::AdjudicatedWin};
  }
  if (holds(settings.draw, [&](double score) { return std::abs(score) <= settings.draw->score; }) &&
      (!as_fastchess || counters.halfmove_clock + 1 >= 2 * settings.draw->moves))
    return Ending{Outcome::Draw, Termination::AdjudicatedDraw};
  if (settings.max_plies && plies - (as_fastchess ? counters.opening_plies : 0) >= *settings.max_plies)
    return Ending{Outcome::Draw, Termination::AdjudicatedLength};
  return std::nullopt;
}

}  // namespace chuhe::league
