#include "league/report/report.h"

#include <cmath>
#include <numeric>

#include "common/cli/table.h"
#include "common/rules/names.h"

namespace chuhe::league {
namespace {

std::string elo_text(double elo) {
  return std::isfinite(elo) ? fmt::format("{:+.1f}", elo + 0.0) : elo > 0 ? "+inf" : "-inf";
}
std::string wdl_text(const rating::Results& results) {
  return fmt::format("{}-{}-{}", results.wins, results.draws, results.losses);
}
std::string percent_text(double share) { return fmt::format("{:.1f} %", 100 * share); }
std::string labelled(std::string_view label, std::string_view text) {
  return fmt::format("{} {}\n", cli::padded(label, 8), text);
}

std::string count_text(const Standings& standings) {
  const Settings& settings = standings.settings();
  const auto [shard, shards, is_given] = settings.shard;
  const std::int64_t played = standings.games();
  if (settings.sprt)
    return shards > 1 ? tr("{} games of shard {}/{}", played, shard, shards)
                      : tr_plural("{} game", "{} games", played, played);
  const std::int64_t planned = Schedule(settings).shard_size();
  return shards > 1 ? tr("{} of {} games of shard {}/{}", played, planned, shard, shards)
                    : tr("{} of {} games", played, planned);
}

std::string llr_text(const Standings& standings) {
  const rating::Sprt& test = *standings.settings().sprt;
  return fmt::format("LLR {:.2f} ({:.2f}, {:.2f})", standings.sprt().llr, test.lower_bound(), test.upper_bound());
}

std::string sprt_text(const Standings& standings) {
  const rating::Sprt& test = *standings.settings().sprt;
  return tr("{} for [{}, {}] {}, {}", llr_text(standings), test.elo0, test.elo1,
            test.model == rating::Sprt::Model::Normalized ? "nElo" : "Elo", sprt_verdict(standings));
}

std::string interval_text(double value, double low, double high) {
  return tr("{} (95 %: {} to {})", elo_text(value), elo_text(low), elo_text(high));
}

std::string match_lines(const Standings& standings, const MatchSummary& match) {
  const Settings& settings = standings.settings();
  const auto& pairs = match.results.pairs;
  std::string text;
  for (const int player : {0, 1})
    text += labelled(player == 0 ? tr("Engine") : tr("Against"),
                     fmt::format("{} ({})", settings.name_of(player), settings.players[player].describe_limits()));
  if (match.results.games() == 0) return text;
  text += labelled(tr("W-D-L"), fmt::format("{}, {}", wdl_text(match.results), percent_text(match.results.score())));
  text += fmt::format("Ptnml(0-2): [{}, {}, {}, {}, {}]\n", pairs[0], pairs[1], pairs[2], pairs[3], pairs[4]);
  if (match.elo) text += labelled("Elo", interval_text(match.elo->elo, match.elo->low, match.elo->high));
  if (const auto& nelo = match.nelo)
    text += labelled("nElo", interval_text(nelo->value, nelo->value - nelo->margin, nelo->value + nelo->margin));
  if (match.elo) text += labelled("LOS", percent_text(match.elo->los));
  return settings.sprt ? text + labelled("SPRT", sprt_text(standings)) : text;
}

std::string tournament_lines(const Standings& standings) {
  const Settings& settings = standings.settings();
  const std::vector<Rating> ratings = fit_ratings(standings.crosstable());
  const std::vector<int> order = ranking(standings, ratings);
  std::vector<cli::TextRow> table{{"", tr("Engine"), "Elo", "95 %", tr("Games"), tr("Points"),
                                   std::string(translate(msg_in("share of the points", "Score"))), tr("W-D-L")}};
  std::vector<cli::TextRow> cross{{"", tr("W-D-L")}};
  for (const int player : order) {
    const std::string rank = std::to_string(table.size());
    const std::string name(settings.name_of(player));
    const rating::Results totals = standings.totals(player);
    const Rating& rating = ratings[player];
    table.push_back({rank, name, elo_text(rating.elo), rating.margin ? fmt::format("±{:.0f}", *rating.margin) : "",
                     std::to_string(totals.games()), fmt::format("{:.1f}", totals.points()),
                     totals.games() > 0 ? percent_text(totals.score()) : "", wdl_text(totals)});
    cross.front().push_back(rank);
    cli::TextRow& row = cross.emplace_back(cli::TextRow{rank, name});
    for (const int other : order) {
      const rating::Results& results = standings.crosstable()[player][other];
      row.push_back(results.games() > 0 ? wdl_text(results) : "·");
    }
  }
  return cli::to_table(table, "rl") + '\n' + cli::to_table(cross, "rl") + '\n';
}

std::string fault_lines(const Standings& standings) {
  std::string text;
  for (int player = 0; player < std::ssize(standings.settings().players); ++player) {
    std::string counts;
    for (const Termination fault : kFaults)
      if (const std::int64_t count = standings.losses(player, fault))
        counts += fmt::format("{} {} {}", counts.empty() ? ":" : ",", termination_name(fault), count);
    if (!counts.empty())
      text += labelled(text.empty() ? tr("Faults") : "", std::string(standings.settings().name_of(player)) + counts);
  }
  return text.empty() ? labelled(tr("Faults"), tr("none")) : text;
}

std::string game_text(const Settings& settings) {
  if (settings.game == GameKind::Chess) return std::string(game_name<Chess>());
  const std::string_view rules = to_string(settings.rules.set);
  return settings.promotion ? tr("Xiangqi with promotion, {} rules", rules) : tr("Xiangqi, {} rules", rules);
}

}  // namespace

std::optional<MatchSummary> match_summary(const Standings& standings) {
  if (standings.settings().players.size() != 2) return std::nullopt;
  const rating::Results& results = standings.crosstable()[0][1];
  return MatchSummary{results, rating::estimate(results), rating::normalized_elo(results)};
}

std::vector<ReportWarning> report_warnings(const Standings& standings) {
  const Settings& settings = standings.settings();
  std::vector<ReportWarning> warnings;
  if (const std::size_t count = settings.openings.size(); standings.has_run_out_of_openings())
    warnings.push_back({"repeated-openings",
                        tr_plural("only {} opening; repeated games make the error bars too narrow",
                                  "only {} openings; repeated games make the error bars too narrow", count, count)});
  if (settings.shard.count > 1)
    warnings.push_back({"shard", tr("this is shard {} of {}; `league merge` gives the whole event's results",
                                    settings.shard.number, settings.shard.count)});
  return warnings;
}

std::string sprt_verdict(const Standings& standings) {
  const SprtState& state = standings.sprt();
  if (standings.settings().shard.count > 1) return tr("only the merged shards decide");
  if (state.decision == rating::Sprt::Decision::None) return tr("undecided");
  return tr("{} accepted after {} pairs", state.decision == rating::Sprt::Decision::AcceptsH1 ? "H1" : "H0",
            state.pair_count);
}

std::vector<int> ranking(const Standings& standings, const std::vector<Rating>& ratings) {
  std::vector<int> order(standings.settings().players.size());
  std::iota(order.begin(), order.end(), 0);
  const bool by_points = standings.settings().conventions->ranks_by_points;
  std::ranges::stable_sort(order, std::greater(), [&](int player) {
    return by_points ? standings.totals(player).points() : std::round(10 * ratings[player].elo);
  });
  return order;
}

std::string text_report(const Standings& standings) {
  constexpr std::string_view kFormats[] = {msg("match"), msg("gauntlet"), msg("round-robin")};
  const Settings& settings = standings.settings();
  std::string text = fmt::format("{}{}{}: {}, {}\n\n", settings.event, settings.event.empty() ? "" : ", ",
                                 translate(kFormats[int(settings.format)]), game_text(settings), count_text(standings));
  const std::optional<MatchSummary> match = match_summary(standings);
  text += match ? match_lines(standings, *match) : tournament_lines(standings);
  if (standings.games() == 0) return text;
  text += labelled(with_game(settings.game, []<Game G>() { return side_name<G>(Color::White); }),
                   fmt::format("{}, {}", wdl_text(standings.by_color()), percent_text(standings.by_color().score())));
  std::string endings;
  for (std::size_t kind = 0; kind < kTerminations; ++kind)
    if (const std::int64_t count = standings.endings(Termination(kind)))
      endings += fmt::format("{}{} {}", endings.empty() ? "" : ", ", termination_name(Termination(kind)), count);
  text += labelled(tr("Length"), tr("{:.0f} plies on average", standings.mean_plies()));
  text += labelled(tr("Endings"), endings) + fault_lines(standings);
  for (const ReportWarning& warning : report_warnings(standings)) text += labelled(tr("Warning"), warning.message);
  return text;
}

std::string status_line(const Standings& standings) {
  std::string text = count_text(standings);
  const std::optional<MatchSummary> match = match_summary(standings);
  if (!match) return text;
  text += ": " + wdl_text(match->results);
  if (const auto& found = match->elo)
    text += ", " + tr("Elo {} ({} to {})", elo_text(found->elo), elo_text(found->low), elo_text(found->high));
  return standings.settings().sprt ? text + ", " + llr_text(standings) : text;
}

std::string describe(const PlayedGame& game, const Settings& settings) {
  const ByColor<int>& players = game.pairing.players;
  const Ending& ending = game.ending;
  return tr("Game {}: {} {} {}: {}", game.pairing.number + 1, settings.name_of(players[Color::White]),
            to_string(ending.outcome), settings.name_of(players[Color::Black]),
            ending.message.empty() ? ending.reason : ending.message);
}

}  // namespace chuhe::league
