#pragma once

#include <mutex>

#include "common/cli/engine_options.h"

namespace chuhe::bookmaker {

/// The score of a sure win.
inline constexpr int kWon = 30'000;

struct AppraiserOptions {
  client::EngineSettings engine;
  cli::Effort effort;
  unsigned threads = 1;
};

/// `options`, then --engine, the limits of a search, and --threads.
std::vector<cli::Option> with_engine_options(std::vector<cli::Option> options);
AppraiserOptions get_engine_options(cli::Arguments& arguments);

template <Game G>
struct Appraisal {
  int score = 0;  ///< centipawns for the side to move, where a horse is about 450
  typename G::Move best;
};

/// Has positions searched by several copies of an engine. Each search starts afresh, so that under a limit of nodes or
/// depth its result does not depend on which copy gets it.
template <Game G>
class Appraiser {
 public:
  explicit Appraiser(AppraiserOptions options) : options_(std::move(options)) {}

  /// `work` names it in the progress line. A thorough search takes about four times as long.
  Result<std::vector<Appraisal<G>>> appraise(std::span<const Position<G>> positions, std::string_view work,
                                             bool thorough = false);

 private:
  Result<client::Engine<G>> take_engine();
  Result<Appraisal<G>> search(const Position<G>& pos, bool thorough);

  AppraiserOptions options_;
  std::mutex mutex_;
  std::vector<client::Engine<G>> idle_;
};

}  // namespace chuhe::bookmaker
