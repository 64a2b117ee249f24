#include "league/eleeye/conventions.h"

#include "common/core/translation.h"
#include "league/eleeye/report.h"

namespace chuhe::league {
namespace {

/// Elo's formula with each team's own K factor. The change is rounded towards zero, as ElephantEye does.
void update_elo_by_k_factor(const Settings& settings, ByColor<int> players, int red_half_points, std::span<int> elo) {
  const int red = players[Color::Red];
  const int black = players[Color::Black];
  const double above_expected = red_half_points / 2.0 - rating::expected_score(elo[red] - elo[black]);
  elo[red] += int(settings.players[red].k_factor * above_expected);
  elo[black] -= int(settings.players[black].k_factor * above_expected);
}

std::unique_ptr<EventReporter> make_eleeye_reporter(Store& store, bool quiet) {
  return std::make_unique<EleeyeReporter>(store, quiet);
}

}  // namespace

const Conventions kEleeyeConventions{.setting = "legacy",
                                     .stops_at_flag_fall = true,
                                     .no_move_resigns = true,
                                     .allows_equal_names = true,
                                     .ranks_by_points = true,
                                     .minimal_pgn_tags = true,
                                     .how_to_lengthen = msg("raise Roundrobins in this league's INI file"),
                                     .update_running_elo = update_elo_by_k_factor,
                                     .make_reporter = make_eleeye_reporter};

}  // namespace chuhe::league
