#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/protocol/replies.h"
#include "common/rules/game_kind.h"

// What the board asks of the engine, and what it hears back. Both are plain data, since in a browser they pass from one
// worker to another. Moves are in coordinates.
namespace chuhe::web_play {

/// The level at which the engine plays at full strength.
inline constexpr int kTopLevel = 20;

/// What the engine can be asked, the most urgent first.
enum class Task : std::uint8_t { Move, Draw, Attempt, Review, Hint, Analysis, None };

/// One request to the engine.
struct Job {
  std::uint32_t number = 0;  ///< from 1
  Task task = Task::None;
  GameKind game = GameKind::Xiangqi;
  std::string fen;
  std::vector<std::string> moves;
  int level = kTopLevel;
  bool risky_style = false;
  std::vector<int> clocks;  ///< milliseconds for each side; empty without a clock
  int increment = 0;
  int lines = 1;  ///< MultiPV
};

/// A line of a search, or a position of a review.
struct ReportedLine {
  int depth = 0;
  std::optional<protocol::Score> score;  ///< for the side to move, in the tools' unit
  std::vector<std::string> moves;
  std::optional<double> loss;  ///< in a review: the winning chance that the move from here gave away
};

/// News of a job. There may be many, and the last is `done`.
struct Report {
  std::uint32_t number = 0;  ///< the job's
  bool done = true;
  std::string failure;
  std::string move;
  bool resigns = false;
  int percent = 0;
  std::vector<ReportedLine> lines;
};

template <Game G>
std::vector<std::string> move_names(std::span<const typename G::Move> moves) {
  std::vector<std::string> names;
  for (const typename G::Move move : moves) names.push_back(move.name());
  return names;
}

}  // namespace chuhe::web_play
