#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "common/rules/game.h"
#include "engine/eval/evaluator.h"

namespace chuhe::engine {

namespace syzygy {
class Tablebases;
}
class PolicySampler;

using Milliseconds = std::chrono::milliseconds;
using Instant = std::chrono::steady_clock::time_point;

inline Instant now() { return std::chrono::steady_clock::now(); }

/// The clock of the side to move.
struct GameClock {
  Milliseconds left{};
  Milliseconds increment{};
  int moves_to_go = 0;  ///< 0 if the time is for the whole game
};

/// When a search ends: at the first of these to be reached.
struct Limits {
  std::optional<int> depth;
  std::optional<std::uint64_t> nodes;       ///< the hard limit; exceeded only until one move has a score
  std::optional<std::uint64_t> soft_nodes;  ///< no iteration starts beyond this, and none runs far beyond it
  std::optional<int> mate;  ///< a mate in at most this many moves is found for each line, or proved not to exist
  std::optional<Milliseconds> move_time;
  std::optional<GameClock> clock;
  bool until_any_mate = false;
  Instant start = now();
};

/// How selective the search is. Each level adds to the one before.
enum class Pruning : std::uint8_t {
  None,    ///< plain alpha-beta, whose score depends on no window or order of moves
  Small,   ///< null move pruning
  Medium,  ///< LMR, IIR and singular extensions
  Large,   ///< RFP, razoring, ProbCut, LMP, and futility, history and SEE pruning
};

/// The engine's taste in positions; see style.h.
enum class Style : std::uint8_t {
  Solid,  ///< keeps the enemy from its king, and is content with a draw
  Normal,
  Risky,  ///< keeps its pieces, throws them at the king, and shuns a draw
};

/// How the root finds an iteration's score.
enum class Driver : std::uint8_t {
  Pvs,   ///< principal variation search, in an aspiration window
  Mtdf,  ///< MTD(f): null-window searches alone, until their bounds meet
};

/// The extensions that are off unless asked for.
struct Extensions {
  bool one_reply = false;    ///< of the only move out of check
  bool mate_threat = false;  ///< of every move, where the null move is mated
};

inline constexpr int kFullSkill = 20;
/// A move limit that no game reaches.
inline constexpr int kNoMoveLimit = 100'000'000;

/// The options that shape a search. Unlike its limits, they usually last from move to move.
template <Game G>
struct Settings {
  typename G::Rules rules;
  EvaluationSettings evaluation;
  int lines = 1;  ///< MultiPV: how many best moves get an exact score
  Pruning pruning = Pruning::Large;
  Driver driver = Driver::Pvs;
  Extensions extensions;
  std::shared_ptr<const syzygy::Tablebases> tablebases;  ///< for chess
  bool tt_cutoffs = true;                                ///< whether the TT's scores are used, or only its moves
  bool mate_solver = true;
  int noise = 0;                 ///< evaluation noise: the most that is randomly added or taken off
  std::uint64_t noise_seed = 0;  ///< of the evaluation noise, and of a skill level's root noise
  int skill = kFullSkill;
  int contempt = 0;  ///< how much worse than a level game a draw is for the engine
  Style style = Style::Normal;
  bool traced = false;                      ///< the observer hears of every node
  int idle_percent = 0;                     ///< the share of the time left to other programs
  PolicySampler* policy_sampler = nullptr;  ///< for training, with one thread
  bool expects_pondering = false;
  Milliseconds move_overhead{10};

  /// What a draw is worth to the side that the engine plays.
  int draw_score() const { return -contempt - (style == Style::Risky ? 30 : style == Style::Solid ? -15 : 0); }
};

}  // namespace chuhe::engine
