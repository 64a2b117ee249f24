#pragma once

#include "common/engine_interface/engine_interface.h"
#include "common/review/review.h"

namespace chuhe::review {

/// How an engine is used for a review.
template <Game G>
struct EngineReviewOptions {
  client::Request<G> request{.nodes = kUsualNodes};         ///< for each position
  client::milliseconds timeout = std::chrono::minutes(10);  ///< a longer search is told to stop
  typename G::Rules rules;
  std::string engine_name = "the engine";  ///< for messages
  client::SearchMonitor<G> monitor;
  std::function<void(int percent)> on_progress;  ///< optional
};

/// Reviews a game by an engine's searches. Fails if the engine does, or if it gives an illegal move or no scores.
template <Game G>
Result<GameReview<G>> review_with_engine(const History<G>& game, client::EngineInterface<G>& engine,
                                         const EngineReviewOptions<G>& options = {});

}  // namespace chuhe::review
