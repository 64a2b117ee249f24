#pragma once

#include "league/fastchess/output_options.h"
#include "league/results/standings.h"

// The lines that scripts read from fastchess and cutechess-cli. They are ASCII but for names, never empty, and never
// translated. The side that moves first is White in Xiangqi too.
namespace chuhe::league::fastchess {

/// Such as "White mates". Scripts look in it for `disconnect`, `stalls`, `on time` and `illegal`.
std::string ending_phrase(const Ending& ending, GameKind game);

std::string started_line(const Settings& settings, const Pairing& pairing);
std::string finished_line(const Settings& settings, const PlayedGame& game);
/// The score so far between the two engines of this game.
std::string score_line(const Standings& standings, const Pairing& pairing);

/// Elo and the SPRT, or a tournament's table. `drawn_pairs` have two draws each.
std::string result_block(const Standings& standings, std::int64_t drawn_pairs, const OutputOptions& options);
/// The SPRT's verdict, if it has one, and the last lines.
std::string closing_lines(const Standings& standings, Duration time);

}  // namespace chuhe::league::fastchess
