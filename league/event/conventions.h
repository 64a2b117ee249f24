#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "common/rules/games.h"

namespace chuhe::league {

class EventReporter;
class Store;
struct Settings;

/// The points in which an event may imitate another match runner. The defaults are this league's own ways.
struct Conventions {
  /// The key that marks an event with these conventions among its stored settings; empty for the defaults.
  std::string_view setting;

  bool stops_at_flag_fall = false;  ///< send `stop` when the clock runs out, not only after the margin
  bool no_move_resigns = false;     ///< an answer without a move is a resignation, not an illegal move
  /// Engines keep their own units: scores are neither measured nor scaled, and Chuhe is not asked for unscaled ones.
  bool takes_scores_as_given = false;
  /// A move gets its search's last exact score, if there was one, in place of a later bound.
  bool prefers_exact_scores = false;
  /// In adjudication, `after` is a move number, `max_plies` leaves the opening out, a move that resets the move limit
  /// also resets the count towards a draw, and an engine loses only at its own move.
  bool counts_moves_as_fastchess = false;
  /// In a file with a position on each line, only those that the event keeps are parsed and checked.
  bool skips_unused_positions = false;
  bool allows_equal_names = false;
  bool ranks_by_points = false;   ///< in place of the fitted ratings
  bool minimal_pgn_tags = false;  ///< no TimeControl or Termination, and no default for Event or Site
  /// If not empty, `resume --games` is refused with this advice.
  std::string_view how_to_lengthen;

  /// If set, each player has a running Elo. This updates it after each game, in the order of the schedule.
  void (*update_running_elo)(const Settings& settings, ByColor<int> players, int red_half_points,
                             std::span<int> elo) = nullptr;
  /// If set, makes the reporter that prints the event in place of the usual final report.
  std::unique_ptr<EventReporter> (*make_reporter)(Store& store, bool quiet) = nullptr;
};

inline constexpr Conventions kDefaultConventions;

/// The conventions that a stored setting's key marks, or null. league/known_conventions.cpp lists them.
const Conventions* find_conventions(std::string_view setting);

}  // namespace chuhe::league
