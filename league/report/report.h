#pragma once

#include "league/results/standings.h"

// Results as text for the terminal.
namespace chuhe::league {

std::string text_report(const Standings& standings);
/// The state of an event, on one line.
std::string status_line(const Standings& standings);
/// Such as "Game 7: A 1-0 B: Red wins by checkmate".
std::string describe(const PlayedGame& game, const Settings& settings);

/// The players, best first: by rating, or by points if the event's conventions say so.
std::vector<int> ranking(const Standings& standings, const std::vector<Rating>& ratings);

}  // namespace chuhe::league
