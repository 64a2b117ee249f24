#include "common/review/engine_review.h"

#include "common/core/strings.h"
#include "common/rules/names.h"

namespace chuhe::review {
namespace {

/// An engine gets only the end of a very long game, or a review would take quadratic time. No rule looks back as far:
/// a game is drawn long before it has so many plies without a capture.
constexpr int kMostPliesSent = 256;

template <Game G>
History<G> last_plies_of(const History<G>& game) {
  const int first = game.plies() - kMostPliesSent;
  History<G> end(game.at(first));
  end.reserve(kMostPliesSent);
  for (const Position<G>& pos : game.since(first + 1)) end.push(pos.last_move());
  return end;
}

}  // namespace

template <Game G>
Result<GameReview<G>> review_with_engine(const History<G>& game, client::EngineInterface<G>& engine,
                                         const EngineReviewOptions<G>& options) {
  const std::string& name = options.engine_name;
  int percent = 0;
  const auto score_position = [&](const History<G>& history) -> Result<ScoredLine<G>> {
    // The review goes backwards, but steps forward to check the engine's own move.
    percent = std::max(percent, 100 * (game.plies() - history.plies()) / (game.plies() + 1));
    if (options.on_progress) options.on_progress(percent);
    const auto search = [&](const History<G>& sent) {
      return engine.search(sent, options.request, options.timeout, options.monitor);
    };
    const bool is_cut = history.plies() > kMostPliesSent && engine.info().takes_any_position;
    const auto answer = is_cut ? search(last_plies_of(history)) : search(history);
    if (!answer) return fail("{} {}", name, answer.error().message);
    if (answer->is_illegal())
      return fail("{} gave the illegal move {}; does it play {}?", name, in_quotes(answer->text), game_name<G>());
    return scored_line_of(*answer);
  };
  Result<GameReview<G>> review = review_game<G>(game, score_position, options.rules);
  if (review && game.plies() > 0 && std::ranges::count(review->losses, std::optional<double>()) == game.plies())
    return fail("{} gave no scores; does it play {}?", name, game_name<G>());
  return review;
}

template Result<GameReview<Xiangqi>> review_with_engine(const History<Xiangqi>&, client::EngineInterface<Xiangqi>&,
                                                        const EngineReviewOptions<Xiangqi>&);
template Result<GameReview<Chess>> review_with_engine(const History<Chess>&, client::EngineInterface<Chess>&,
                                                      const EngineReviewOptions<Chess>&);

}  // namespace chuhe::review
