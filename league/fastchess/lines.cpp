#include "league/fastchess/lines.h"

#include <cmath>
#include <filesystem>
#include <numeric>

#include "common/cli/table.h"
#include "common/core/strings.h"

namespace chuhe::league::fastchess {
namespace {

std::string versus(const Settings& settings, const Pairing& pairing) {
  return fmt::format("({} vs {})", settings.name_of(pairing.players[Color::White]),
                     settings.name_of(pairing.players[Color::Black]));
}

std::string with_margin(const rating::WithMargin& figure) {
  return fmt::format("{:.2f} +/- {:.2f}", figure.value, figure.margin);
}

double ratio(std::int64_t part, std::int64_t whole) { return double(part) / double(whole); }

std::string pair_counts(const rating::Results& results) {
  const auto& pairs = results.pairs;
  return fmt::format("[{}, {}, {}, {}, {}]", pairs[0], pairs[1], pairs[2], pairs[3], pairs[4]);
}

std::string limit_of(const Player& player) {
  if (player.clock) return to_string(*player.clock);
  if (player.move_time) return fmt::format("{}/move", double(player.move_time->count()) / 1000);
  if (player.depth) return fmt::format("{} plies", *player.depth);
  return player.nodes ? fmt::format("{} nodes", *player.nodes) : player.raw_limit;
}

std::string option_of(const Player& player, std::string_view name, std::string_view unit) {
  for (const protocol::SetOption& option : player.engine.options)
    if (equal_ignoring_case(option.name, name)) return printable(option.value).append(unit);
  return "NULL";
}

std::string match_heading(const Settings& settings, const std::string& book) {
  const auto of_both = [&](auto text_of) {
    const std::string first = text_of(settings.players[0]);
    const std::string second = text_of(settings.players[1]);
    return first == second ? first : fmt::format("{} - {}", first, second);
  };
  return fmt::format("Results of {} vs {} ({}, {}, {}{}{}):\n", settings.name_of(0), settings.name_of(1),
                     of_both(limit_of), of_both([](const Player& player) { return option_of(player, "Threads", "t"); }),
                     of_both([](const Player& player) { return option_of(player, "Hash", "MB"); }),
                     book.empty() ? "" : ", ", printable(std::filesystem::path(book).filename().string()));
}

std::string match_figures(const rating::Results& results, std::int64_t drawn_pairs) {
  const rating::NormalEstimate found = rating::normal_estimate(results.pairs);
  const auto& pairs = results.pairs;
  return fmt::format("Elo: {}, nElo: {}\n", with_margin(found.elo), with_margin(found.nelo)) +
         fmt::format("LOS: {:.2f} %, DrawRatio: {:.2f} %, PairsRatio: {:.2f}\n", 100 * found.los,
                     100 * ratio(pairs[2], results.pair_count()), ratio(pairs[3] + pairs[4], pairs[0] + pairs[1])) +
         fmt::format("Games: {}, Wins: {}, Losses: {}, Draws: {}, Points: {:.1f} ({:.2f} %)\n", results.games(),
                     results.wins, results.losses, results.draws, results.points(), 100 * results.score()) +
         fmt::format("Ptnml(0-2): {}, WL/DD Ratio: {:.2f}\n", pair_counts(results),
                     ratio(pairs[2] - drawn_pairs, drawn_pairs));
}

std::string cutechess_figures(const rating::Results& results) {
  const rating::NormalEstimate found = rating::normal_estimate(results.pairs);
  return fmt::format("Elo difference: {}, LOS: {:.2f} %, DrawRatio: {:.2f} %\n", with_margin(found.elo),
                     100 * found.los, 100 * ratio(results.draws, results.games()));
}

/// Each engine's Elo is that against all its opponents together.
std::string rank_table(const Standings& standings, bool as_cutechess) {
  const Settings& settings = standings.settings();
  std::vector<int> order(settings.players.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](int player) { return standings.totals(player).score(); });
  std::size_t width = 25;
  for (const int player : order) width = std::max(width, cli::cell_width(settings.name_of(player)));
  const auto line_end = [&](std::string_view pairs) { return as_cutechess ? "\n" : fmt::format(" {:>20}\n", pairs); };

  std::string text = "Rank " + cli::padded("Name", width);
  for (const char* const heading : {"Elo", "+/-", "nElo", "+/-", "Games", "Score", "Draw"})
    text += fmt::format(" {:>10}", heading);
  text += line_end("Ptnml(0-2)");
  int rank = 0;
  for (const int player : order) {
    const rating::Results totals = standings.totals(player);
    const rating::NormalEstimate found = rating::normal_estimate(totals.pairs);
    text += fmt::format("{:4} {}", ++rank, cli::padded(settings.name_of(player), width));
    for (const double figure : {found.elo.value, found.elo.margin, found.nelo.value, found.nelo.margin})
      text += fmt::format(" {:>10.2f}", figure);
    const double draws =
        as_cutechess ? ratio(totals.draws, totals.games()) : ratio(totals.pairs[2], totals.pair_count());
    text += fmt::format(" {:10} {:9.1f}% {:9.1f}%", totals.games(), 100 * totals.score(), 100 * draws) +
            line_end(pair_counts(totals));
  }
  return text;
}

/// Such as "H1 was accepted"; empty while the test is undecided.
std::string_view accepted(const SprtState& state) {
  using enum rating::Sprt::Decision;
  return state.decision == None ? "" : state.decision == AcceptsH1 ? "H1 was accepted" : "H0 was accepted";
}

std::string hypotheses(const rating::Sprt& test) { return fmt::format("[{:.2f}, {:.2f}]", test.elo0, test.elo1); }

std::string llr_line(const rating::Sprt& test, const SprtState& state, bool as_cutechess) {
  const double percent = 100 * state.llr / (state.llr < 0 ? -test.lower_bound() : test.upper_bound());
  if (!as_cutechess)
    return fmt::format("LLR: {:.2f} ({:.1f}%) ({:.2f}, {:.2f}) {}\n", state.llr, percent, test.lower_bound(),
                       test.upper_bound(), hypotheses(test));
  return fmt::format("SPRT: llr {:.2f} ({:.1f}%), lbound {:.2f}, ubound {:.2f}{}{}\n", state.llr, std::abs(percent),
                     test.lower_bound(), test.upper_bound(), accepted(state).empty() ? "" : " - ", accepted(state));
}

}  // namespace

std::string ending_phrase(const Ending& ending, GameKind game) {
  using enum Termination;
  if (ending.outcome == Outcome::Draw) {
    switch (ending.termination) {
      case Stalemate: return "Draw by stalemate";
      case MoveLimit: return game == GameKind::Chess ? "Draw by fifty moves rule" : "Draw by the move limit";
      case InsufficientMaterial: return "Draw by insufficient mating material";
      case Agreement: return "Draw by agreement";
      case TimeLoss: return "Draw by timeout";
      case AdjudicatedDraw:
      case AdjudicatedLength: return "Draw by adjudication";
      default: return "Draw by 3-fold repetition";
    }
  }
  const std::string loser(Chess::color_name(ending.loser()));
  const std::string winner(Chess::color_name(~ending.loser()));
  switch (ending.termination) {
    case Checkmate: return winner + " mates";
    case Stalemate: return winner + " wins by stalemate";
    case AdjudicatedWin: return winner + " wins by adjudication";
    case PerpetualCheck: return loser + " loses by perpetual check";
    case PerpetualChase: return loser + " loses by perpetual chase";
    case Resignation: return loser + " resigns";
    case Crash: return loser + " disconnects";
    case Stall: return loser + "'s connection stalls";
    case IllegalMove: return loser + " makes an illegal move";
    case TimeLoss: return loser + " loses on time";
    default: return winner + " wins";
  }
}

std::string started_line(const Settings& settings, const Pairing& pairing) {
  return fmt::format("Started game {} of {} {}\n", pairing.number + 1, Schedule(settings).size(),
                     versus(settings, pairing));
}

std::string finished_line(const Settings& settings, const PlayedGame& game) {
  return fmt::format("Finished game {} {}: {} {{{}}}\n", game.pairing.number + 1, versus(settings, game.pairing),
                     to_string(game.ending.outcome), ending_phrase(game.ending, settings.game));
}

std::string score_line(const Standings& standings, const Pairing& pairing) {
  const auto [first, second] = std::minmax(pairing.players[Color::White], pairing.players[Color::Black]);
  const rating::Results& results = standings.crosstable()[first][second];
  return fmt::format("Score of {} vs {}: {} - {} - {}  [{:.3f}] {}\n", standings.settings().name_of(first),
                     standings.settings().name_of(second), results.wins, results.losses, results.draws, results.score(),
                     results.games());
}

std::string result_block(const Standings& standings, std::int64_t drawn_pairs, const OutputOptions& options) {
  const Settings& settings = standings.settings();
  const rating::Results& results = standings.crosstable()[0][1];
  std::string text = settings.players.size() > 2 ? rank_table(standings, options.as_cutechess)
                     : options.as_cutechess
                         ? cutechess_figures(results)
                         : match_heading(settings, options.book) + match_figures(results, drawn_pairs);
  if (settings.sprt) text += llr_line(*settings.sprt, standings.sprt(), options.as_cutechess);
  return options.as_cutechess ? text : fmt::format("{0:-<50}\n{1}{0:-<50}\n", "", text);
}

std::string closing_lines(const Standings& standings, Duration time) {
  const std::string_view verdict = accepted(standings.sprt());
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time).count();
  return (verdict.empty()
              ? ""
              : fmt::format("SPRT ({}) completed - {}\n", hypotheses(*standings.settings().sprt), verdict)) +
         fmt::format("Finished match\nTotal Time: {:02}:{:02}:{:02} (hours:minutes:seconds)\n", seconds / 3600,
                     seconds / 60 % 60, seconds % 60);
}

}  // namespace chuhe::league::fastchess
