#pragma once

#include <span>
#include <vector>

#include "common/protocol/trace.h"
#include "engine/search/limits.h"
#include "engine/search/score.h"

namespace chuhe::engine {

/// A principal variation (PV): a root move, the play that is expected to follow, and its score.
template <Game G>
struct Line {
  std::vector<typename G::Move> moves;
  Score score = -kInfinite;
  Bound bound = Bound::Exact;
  int depth = 0;
  int selective_depth = 0;
  bool drawn = false;  ///< by the endgame tables

  typename G::Move first_move() const { return moves.front(); }
  /// Whether the score is a mate, and the moves go all the way to it.
  bool ends_in_mate() const {
    return is_mate(score) && bound == Bound::Exact && int(moves.size()) == plies_to_end(score);
  }
};

/// What a search has used so far.
struct Progress {
  std::uint64_t nodes = 0;
  std::chrono::microseconds elapsed{};
  int hashfull = 0;  ///< UCI's hashfull
  std::uint64_t tablebase_hits = 0;

  std::uint64_t nodes_per_second() const {
    return std::uint64_t(double(nodes) * 1e6 / double(std::max<std::int64_t>(elapsed.count(), 1)));
  }
};

/// Receives a search's reports, on the thread that started the search.
template <Game G>
class Observer {
 public:
  virtual ~Observer() = default;

  /// The best lines so far, best first. The last call has the search's result. Each mate comes with its whole line.
  virtual void on_lines(std::span<const Line<G>> /*lines*/, const Progress& /*progress*/) {}
  /// A search for several mates has ended with fewer, and has not proved that there are no more.
  virtual void on_mates_incomplete() {}
  /// `number` counts from 1.
  virtual void on_root_move(typename G::Move /*move*/, int /*number*/, int /*depth*/) {}
  /// Each node as it ends, if the settings ask for a trace.
  virtual void on_node(const protocol::trace::Node& /*node*/) {}
};

/// What a finished search returns.
template <Game G>
struct SearchResult {
  Line<G> best;  ///< without moves if there is none to play
  Progress progress;
};

}  // namespace chuhe::engine
