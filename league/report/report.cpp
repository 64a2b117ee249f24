#include "league/report/report.h"

#include <cmath>
#include <numeric>

#include "common/cli/table.h"

namespace chuhe::league {
namespace {

std::string elo_text(double elo) {
  return std::isfinite(elo) ? fmt::format("{:+.1f}", elo + 0.0) : elo > 0 ? "+inf" : "-inf";
}
std::string wdl_text(const rating::Results& results) {
  return fmt::format("{}-{}-{}", results.wins, results.draws, results.losses);
}
std::string percent_text(double share) { return fmt::format("{:.1f} %", 100 * share); }
std::string labelled(std::string_view label, std::string_view text) { return fmt::format("{:9}{}\n", label, text); }

std::string count_text(const Standings& standings) {
  const Settings& settings = standings.settings();
  const std::string shard =
      settings.shard.count > 1 ? fmt::format(" of shard {}/{}", settings.shard.number, settings.shard.count) : "";
  if (settings.sprt) return fmt::format("{} games{}", standings.games(), shard);
  return fmt::format("{} of {} games{}", standings.games(), Schedule(settings).shard_size(), shard);
}

std::string sprt_verdict(const Standings& standings) {
  const SprtState& state = standings.sprt();
  if (standings.settings().shard.count > 1) return "only the merged shards decide";
  if (state.decision == rating::Sprt::Decision::None) return "undecided";
  return fmt::format("{} accepted after {} pairs", state.decision == rating::Sprt::Decision::AcceptsH1 ? "H1" : "H0",
                     state.pair_count);
}

std::string sprt_text(const Standings& standings) {
  const rating::Sprt& test = *standings.settings().sprt;
  return fmt::format("LLR {:.2f} ({:.2f}, {:.2f}) for [{}, {}], {}", standings.sprt().llr, test.lower_bound(),
                     test.upper_bound(), test.elo0, test.elo1, sprt_verdict(standings));
}

std::string match_lines(const Standings& standings) {
  const Settings& settings = standings.settings();
  const rating::Results& results = standings.crosstable()[0][1];
  const auto& pairs = results.pairs;
  std::string text;
  for (const int player : {0, 1})
    text += labelled(player == 0 ? "Engine" : "Against",
                     fmt::format("{} ({})", settings.name_of(player), settings.players[player].describe_limits()));
  if (results.games() == 0) return text;
  text += labelled("W-D-L", fmt::format("{}, {}", wdl_text(results), percent_text(results.score())));
  text += fmt::format("Ptnml(0-2): [{}, {}, {}, {}, {}]\n", pairs[0], pairs[1], pairs[2], pairs[3], pairs[4]);
  if (const std::optional<rating::Estimate> found = rating::estimate(results)) {
    text += labelled(
        "Elo", fmt::format("{} (95 %: {} to {})", elo_text(found->elo), elo_text(found->low), elo_text(found->high)));
    text += labelled("LOS", percent_text(found->los));
  }
  return settings.sprt ? text + labelled("SPRT", sprt_text(standings)) : text;
}

std::string tournament_lines(const Standings& standings) {
  const Settings& settings = standings.settings();
  const std::vector<Rating> ratings = fit_ratings(standings.crosstable());
  const std::vector<int> order = ranking(standings, ratings);
  std::vector<cli::TextRow> table{{"", "Engine", "Elo", "95 %", "Games", "Points", "Score", "W-D-L"}};
  std::vector<cli::TextRow> cross{{"", "W-D-L"}};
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
        counts += fmt::format("{} {} {}", counts.empty() ? ":" : ",", to_string(fault), count);
    if (!counts.empty())
      text += labelled(text.empty() ? "Faults" : "", std::string(standings.settings().name_of(player)) + counts);
  }
  return text.empty() ? labelled("Faults", "none") : text;
}

}  // namespace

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
  const Settings& settings = standings.settings();
  const std::string game = settings.game == GameKind::Chess
                               ? "chess"
                               : fmt::format("Xiangqi{}, {} rules", settings.promotion ? " with promotion" : "",
                                             to_string(settings.rules.set));
  std::string text = fmt::format("{}{}{}: {}, {}\n\n", settings.event, settings.event.empty() ? "" : ", ",
                                 to_string(settings.format), game, count_text(standings));
  text += settings.players.size() == 2 ? match_lines(standings) : tournament_lines(standings);
  if (standings.games() == 0) return text;
  text += labelled(settings.color_name(Color::White),
                   fmt::format("{}, {}", wdl_text(standings.by_color()), percent_text(standings.by_color().score())));
  std::string endings;
  for (std::size_t kind = 0; kind < kTerminations; ++kind)
    if (const std::int64_t count = standings.endings(Termination(kind)))
      endings += fmt::format("{}{} {}", endings.empty() ? "" : ", ", to_string(Termination(kind)), count);
  text += labelled("Length", fmt::format("{:.0f} plies on average", standings.mean_plies()));
  if (const auto openings = std::ssize(settings.openings); standings.last_cycle() >= openings)
    text += labelled("Openings", fmt::format("only {}; repeated games make the error bars too narrow", openings));
  return text + labelled("Endings", endings) + fault_lines(standings);
}

std::string status_line(const Standings& standings) {
  std::string text = count_text(standings);
  if (standings.settings().players.size() > 2) return text;
  const rating::Results& results = standings.crosstable()[0][1];
  text += ": " + wdl_text(results);
  if (const std::optional<rating::Estimate> found = rating::estimate(results))
    text += fmt::format(", Elo {} ({} to {})", elo_text(found->elo), elo_text(found->low), elo_text(found->high));
  return standings.settings().sprt ? text + fmt::format(", LLR {:.2f}", standings.sprt().llr) : text;
}

std::string describe(const PlayedGame& game, const Settings& settings) {
  const ByColor<int>& players = game.pairing.players;
  return fmt::format("Game {}: {} {} {}: {}", game.pairing.number + 1, settings.name_of(players[Color::White]),
                     to_string(game.ending.outcome), settings.name_of(players[Color::Black]), game.ending.reason);
}

}  // namespace chuhe::league
