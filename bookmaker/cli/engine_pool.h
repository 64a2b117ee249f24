#pragma once

#include "bookmaker/formats/score_tables.h"
#include "common/cli/engine_options.h"
#include "common/client/pool.h"

namespace chuhe::bookmaker {

/// Which engine searches, for how long, and how many copies of it run.
struct EnginePoolOptions {
  client::EngineSettings engine;
  cli::SearchLimits effort;
  unsigned threads = 1;
};

/// `options`, then --engine, the limits of a search, and --threads.
std::vector<cli::Option> with_engine_options(std::vector<cli::Option> options);
EnginePoolOptions get_engine_options(cli::Arguments& arguments);

/// An engine's score and best move for a position.
template <Game G>
struct EngineVerdict {
  int score = 0;  ///< Chuhe's centipawns for the side to move, where a horse is about 450
  typename G::Move best;
};

/// Searches positions with several copies of an engine. Each search starts afresh, so that under a limit of nodes or
/// depth its result does not depend on which copy gets it.
template <Game G>
class EnginePool {
 public:
  explicit EnginePool(EnginePoolOptions options) : options_(std::move(options)), engines_(options_.engine) {}

  /// One result for each position. `work` labels the progress line. A thorough search takes about four times as long.
  Result<std::vector<EngineVerdict<G>>> search_all(std::span<const Position<G>> positions, std::string_view work,
                                                   bool thorough = false);
  /// One search, which any thread may ask for. If `among` is not empty, the engine chooses one of those moves.
  Result<EngineVerdict<G>> search(const Position<G>& pos, const std::vector<typename G::Move>& among,
                                  bool thorough = false);

 private:
  EnginePoolOptions options_;
  client::EnginePool engines_;
};

}  // namespace chuhe::bookmaker
