#include "xqftools/puzzles/analyst.h"

#include "common/core/strings.h"
#include "common/rules/names.h"

namespace chuhe::xqftools::puzzles {
namespace {

/// An engine counts its nodes in batches, so it may stop this far short of its limit.
constexpr std::int64_t kNodeSlack = 1024;

/// When an engine that ignores its limit is told to stop. Even a slow one searches 10,000 nodes a second.
std::chrono::seconds patience(std::int64_t nodes) { return std::chrono::seconds(60 + nodes / 10'000); }

}  // namespace

template <Game G>
Finding<G> Analyst<G>::search(const History<G>& game, const client::Request<G>& request) {
  if (failure_) return {};
  Result<Finding<G>> finding = ask(game, request);
  if (!finding) failure_ = finding.error();
  return std::move(finding).value_or(Finding<G>());
}

template <Game G>
Result<Finding<G>> Analyst<G>::ask(const History<G>& game, const client::Request<G>& request) {
  const auto answer = engine_.search(game, request, patience(*request.nodes));
  if (!answer && answer.error().kind == client::Failure::Kind::Setting)
    return fail("the engine cannot be used: {}", answer.error().message);
  if (!answer) return fail("the engine {}", answer.error().message);
  if (answer->is_illegal())
    return fail("the engine gave the illegal move {}; does it play {}?", in_quotes(answer->text), game_name<G>());
  const client::Analysis<G>& analysis = answer->lines.front();
  const std::optional<client::Score> score = analysis.scaled_score();
  if (!answer->move || !score) return fail("the engine gave no move with a score; does it play {}?", game_name<G>());
  if (!request.only.empty() && std::ranges::find(request.only, answer->move) == request.only.end())
    return fail("the engine does not keep to the moves that it is told to search");

  using Kind = client::Score::Kind;
  const int forced = score->value > 0 ? kForcedWin : -kForcedWin;
  const bool has_line = !analysis.moves.empty() && analysis.moves.front() == answer->move;
  return Finding<G>{.line = has_line ? analysis.moves : Moves<G>{answer->move},
                    .score = score->kind == Kind::Centipawns ? score->value : forced,
                    .mate = score->kind == Kind::Mate && score->value > 0 ? (score->value + 1) / 2 : 0,
                    .ended_early = analysis.nodes && *analysis.nodes + kNodeSlack < *request.nodes};
}

template class Analyst<Xiangqi>;
template class Analyst<Chess>;

}  // namespace chuhe::xqftools::puzzles
