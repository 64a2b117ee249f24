#include "league/game/rulings.h"

#include "common/rules/judge.h"

namespace chuhe::league {
namespace {

template <Game G>
bool loses_by_repetition(const History<G>& history, const typename G::Rules& rules, int occurrences, Color color) {
  const int first = history.first_of_occurrences(occurrences);
  return first >= 0 && rules.judge_cycle(history.since(first)).outcome == win_for(~color);
}

}  // namespace

template <Game G>
std::vector<typename G::Move> banned_moves(History<G>& history, const typename G::Rules& rules) {
  bool has_repeated = false;
  for (int ply = history.plies(); ply > 0 && history.at(ply).reversible_plies() > 0 && !has_repeated; --ply)
    has_repeated = history.previous_occurrence(ply) >= 0;
  if (!has_repeated) return {};

  const Color mover = history.current().side_to_move();
  const MoveList<G> moves = history.current().legal_moves();
  std::vector<typename G::Move> banned;
  for (const auto move : moves) {
    history.push(move);
    bool loses = loses_by_repetition(history, rules, 3, mover);
    if (history.first_of_occurrences(rules.occurrences()) < 0)
      for (const auto reply : history.current().legal_moves()) {
        history.push(reply);
        loses = loses || loses_by_repetition(history, rules, rules.occurrences(), mover);
        history.pop();
      }
    history.pop();
    if (loses) banned.push_back(move);
  }
  if (banned.size() == std::size_t(moves.size())) banned.clear();
  return banned;
}

std::optional<Ending> adjudicate(const Settings& settings, const PlayedGame& game, Color first_mover) {
  const int plies = int(game.moves.size());
  // `agrees` takes each of the last scores, from the side that moves first.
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

template std::vector<Xiangqi::Move> banned_moves(History<Xiangqi>&, const Xiangqi::Rules&);

}  // namespace chuhe::league
