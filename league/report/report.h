#pragma once

#include "league/results/standings.h"

// Results as text for the terminal.
namespace chuhe::league {

/// The first engine's results in an event of two.
struct MatchSummary {
  rating::Results results;
  std::optional<rating::Estimate> elo;
  std::optional<rating::WithMargin> nelo;
};
/// None for a tournament.
std::optional<MatchSummary> match_summary(const Standings& standings);

/// A reason to distrust the figures.
struct ReportWarning {
  /// For programs: `repeated-openings` or `shard`.
  std::string_view kind;
  std::string message;  ///< in the thread's language
};
std::vector<ReportWarning> report_warnings(const Standings& standings);

/// Such as "H1 accepted after 40 pairs". The event must have an SPRT.
std::string sprt_verdict(const Standings& standings);

std::string text_report(const Standings& standings);
/// The state of an event, on one line.
std::string status_line(const Standings& standings);
/// Such as "Game 7: A 1-0 B: Red wins by checkmate".
std::string describe(const PlayedGame& game, const Settings& settings);

/// The players, best first: by rating, or by points if the event's conventions say so.
std::vector<int> ranking(const Standings& standings, const std::vector<Rating>& ratings);

}  // namespace chuhe::league
