#include "common/rules/judge.h"

#include "common/rules/names.h"

namespace chuhe {
namespace {

/// What `offender` did in the cycle, and on which moves.
template <Game G>
std::string describe_offence(const Verdict<G>& verdict, Color offender) {
  std::string offence = tr("perpetual check");
  std::string moves;
  for (const CycleMove<G>& step : verdict.cycle) {
    if (step.mover != offender) continue;
    if (verdict.reason == Reason::PerpetualChase && !step.perpetually_chased.empty())
      offence = tr("perpetual chase of the {} {}", side_adjective<G>(~offender),
                   piece_noun(step.perpetually_chased.front().piece));
    moves += (moves.empty() ? "" : ", ") + tr("{} (ply {})", move_name(step.move), step.ply);
  }
  return tr("{}: {}", offence, moves);
}

}  // namespace

template <Game G>
Verdict<G> judge_repetition(const History<G>& history, int first_ply, const typename G::Rules& rules) {
  const auto cycle = history.since(first_ply);
  Verdict<G> verdict{rules.judge_cycle(cycle), rules.explain_cycle(cycle)};
  for (CycleMove<G>& step : verdict.cycle) step.ply += first_ply;
  return verdict;
}

template <Game G>
Verdict<G> judge(const History<G>& history, const typename G::Rules& rules) {
  const Position<G>& pos = history.current();
  const Ruling by_count = ruling_by_count(pos, rules);
  if (by_count.over() && rules.draws_come_first()) return {by_count};
  if (pos.count_legal_moves() == 0) return {ruling_without_moves(pos)};
  if (const int first = history.first_of_occurrences(rules.occurrences()); first >= 0)
    return judge_repetition(history, first, rules);
  return {by_count};
}

template <Game G>
std::string describe(const Verdict<G>& verdict) {
  const bool draw = verdict.outcome == Outcome::Draw;
  const Color winner = verdict.outcome == Outcome::WhiteWins ? Color::White : Color::Black;
  switch (verdict.reason) {
    case Reason::None: break;
    case Reason::Checkmate: return tr("{} wins by checkmate", side_name<G>(winner));
    case Reason::Stalemate: return draw ? tr("draw by stalemate") : tr("{} wins by stalemate", side_name<G>(winner));
    case Reason::Repetition: return tr("draw by repetition");
    case Reason::MoveLimit: return tr("draw by the move limit");
    case Reason::InsufficientMaterial: return tr("draw by insufficient material");
    case Reason::PerpetualCheck:
    case Reason::PerpetualChase:
      if (!draw) return tr("{} loses by {}", side_name<G>(~winner), describe_offence(verdict, ~winner));
      return tr("draw, as both sides offend. {} by {}; {} by {}", side_name<G>(Color::White),
                describe_offence(verdict, Color::White), side_name<G>(Color::Black),
                describe_offence(verdict, Color::Black));
  }
  return tr("the game goes on");
}

template Verdict<Xiangqi> judge(const History<Xiangqi>&, const Xiangqi::Rules&);
template Verdict<Chess> judge(const History<Chess>&, const Chess::Rules&);
template Verdict<Promotion> judge(const History<Promotion>&, const Promotion::Rules&);
template Verdict<Xiangqi> judge_repetition(const History<Xiangqi>&, int, const Xiangqi::Rules&);
template Verdict<Chess> judge_repetition(const History<Chess>&, int, const Chess::Rules&);
template Verdict<Promotion> judge_repetition(const History<Promotion>&, int, const Promotion::Rules&);
template std::string describe(const Verdict<Xiangqi>&);
template std::string describe(const Verdict<Chess>&);
template std::string describe(const Verdict<Promotion>&);

}  // namespace chuhe
