#pragma once

#include <chrono>
#include <cmath>
#include <optional>

#include "common/protocol/host.h"
#include "common/rules/games.h"
#include "common/rules/history.h"

// What a tool asks of an engine in one search, and what it gets back, whatever the protocol.
namespace chuhe::client {

using protocol::Score;
using std::chrono::milliseconds;
using std::chrono::steady_clock;

/// One side's clock.
struct Clock {
  milliseconds remaining{};
  milliseconds increment{};
  int moves_to_go = 0;  ///< 0 if the time is for the whole game
  int moves_per_period = 0;
  milliseconds period{};  ///< the time at the start
};

/// The limits and conditions of a search. Without any limit, it runs until it is stopped.
template <Game G>
struct Request {
  std::optional<int> depth;
  std::optional<std::int64_t> nodes;
  std::optional<milliseconds> move_time;
  std::optional<ByColor<Clock>> clocks;
  std::string raw_limit;  ///< for UCCI and UCI: the words after `go`, in place of the limits above
  bool ponder = false;
  bool draw_offered = false;
  std::vector<typename G::Move> banned;  ///< UCCI and Qianhong only
  std::vector<typename G::Move> only;    ///< if not empty, the moves to choose from; UCCI and UCI only
  std::optional<int> mate;               ///< look for a mate in at most so many moves; UCCI and UCI only

  bool is_limited() const { return depth || nodes || mate || move_time || clocks || !raw_limit.empty(); }
};

/// The engine's latest report on one principal variation (PV).
template <Game G>
struct Analysis {
  int number = 1;  ///< its rank under MultiPV
  std::optional<int> depth;
  std::optional<Score> score;  ///< for the side to move, in the engine's units
  double scale = 1;            ///< turns the engine's centipawns into the tools' unit
  std::optional<std::int64_t> nodes;
  std::vector<typename G::Move> moves;  ///< up to the first illegal one

  /// The score in the tools' unit, in which a horse is about 450.
  std::optional<Score> scaled_score() const {
    if (!score || score->kind != Score::Kind::Centipawns) return score;
    return Score{score->kind, int(std::lround(score->value * scale)), score->bound};
  }
};

/// The result of a search.
template <Game G>
struct Answer {
  typename G::Move move;    ///< legal, or none
  std::string text;         ///< the move as the engine wrote it; empty if it gave none
  typename G::Move ponder;  ///< a legal reply, or none
  protocol::BestMove::Intent intent = protocol::BestMove::Intent::None;
  std::vector<Analysis<G>> lines{1};  ///< the best first; never empty
  steady_clock::time_point time;      ///< when it was read

  bool is_illegal() const { return !move && !text.empty(); }
};

}  // namespace chuhe::client
