#pragma once

#include <cstddef>
#include <vector>

#include "common/core/shared_library.h"
#include "common/rules/games.h"

struct ChuheEvaluation;

namespace chuhe::engine {

/// An evaluation from a shared library, behind plugin_api.h.
class EvaluationPlugin {
 public:
  /// One search thread's.
  using State = std::vector<std::max_align_t>;

  /// Refuses what is no plug-in, a newer version, and a plug-in for other games.
  static Result<EvaluationPlugin> load(const std::string& path, std::string_view game);

  std::string name() const;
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
