#pragma once

#include <cstddef>
#include <vector>

#include "common/core/shared_library.h"
#include "common/rules/games.h"

struct ChuheEvaluation;

namespace chuhe::engine {

/// A loaded evaluation plug-in: a shared library that implements plugin_api.h.
class EvaluationPlugin {
 public:
  /// The memory that the library keeps for one search thread.
  using State = std::vector<std::max_align_t>;

  /// Fails if the file is not an evaluation plug-in, has a newer version, or does not support the game.
  static Result<EvaluationPlugin> load(const std::string& path, std::string_view game);

  std::string name() const;
  /// Zeroes the state, and calls the library's `pre_evaluate`.
  template <Game G>
  void prepare(State& state, const Position<G>& root) const;
  template <Game G>
  int evaluate(State& state, const Position<G>& pos, int alpha, int beta) const;

 private:
  EvaluationPlugin(SharedLibrary library, const ChuheEvaluation& api) : library_(std::move(library)), api_(&api) {}

  SharedLibrary library_;
  const ChuheEvaluation* api_;
};

}  // namespace chuhe::engine
