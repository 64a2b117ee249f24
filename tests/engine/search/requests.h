#pragma once

#include "engine/search/searcher.h"

namespace chuhe::engine {

template <Game G = Xiangqi>
Request<G> to_depth(int depth, const History<G>& game = History<G>()) {
  Request<G> request;
  request.game = game;
  request.limits.depth = depth;
  request.settings.evaluation.network = embedded_network<G>();
  return request;
}

template <Game G>
Line<G> best_line(const Request<G>& request) {
  return Searcher<G>().search(request).best;
}

}  // namespace chuhe::engine
