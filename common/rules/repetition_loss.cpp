#include "common/rules/repetition_loss.h"

#include "common/rules/games.h"
#include "common/rules/judge.h"

namespace chuhe {
namespace {

/// No position can occur a third time within two plies unless one has occurred twice.
template <Game G>
bool has_repetition(const History<G>& history) {
  for (int ply = history.plies(); ply > 0 && history.at(ply).reversible_plies() > 0; --ply)
    if (history.previous_occurrence(ply) >= 0) return true;
  return false;
}

}  // namespace

template <Game G>
std::vector<RepetitionLoss<G>> moves_losing_by_repetition(History<G>& history, const typename G::Rules& rules,
                                                          bool warn_early) {
  constexpr int kEarlyOccurrences = 3;
  if (!has_repetition(history)) return {};
  const Outcome loss = win_for(~history.current().side_to_move());
  const auto reason_of = [&](const Ruling& ruling) { return ruling.outcome == loss ? ruling.reason : Reason::None; };
  const auto offence = [&] {
    return history.first_of_occurrences(rules.occurrences()) < 0 ? Reason::None : reason_of(judge(history, rules));
  };

  std::vector<RepetitionLoss<G>> losses;
  for (const auto move : history.current().legal_moves()) {
    history.push(move);
    Reason reason = offence();
    if (!judge(history, rules).over()) {
      if (const int first = warn_early ? history.first_of_occurrences(kEarlyOccurrences) : -1; first >= 0)
        reason = reason_of(rules.judge_cycle(history.since(first)));
      for (const auto reply : history.current().legal_moves()) {
        history.push(reply);
        if (reason == Reason::None) reason = offence();
        history.pop();
      }
    }
    history.pop();
    if (reason != Reason::None) losses.push_back({move, reason});
  }
  return losses;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define CHUHE_INSTANTIATE_LOSSES(G) \
  template std::vector<RepetitionLoss<G>> moves_losing_by_repetition(History<G>&, const G::Rules&, bool);
// NOLINTEND(bugprone-macro-parentheses)
CHUHE_FOR_EACH_GAME(CHUHE_INSTANTIATE_LOSSES)

}  // namespace chuhe
