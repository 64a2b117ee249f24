#include <algorithm>

#include "bookmaker/cli/commands.h"
#include "bookmaker/cli/position_options.h"
#include "bookmaker/formats/statistics_database.h"
#include "common/bookmaking/canonical_key.h"
#include "common/core/strings.h"
#include "common/notation/coordinates.h"

namespace chuhe::bookmaker {
namespace {

/// What an `explore` command line asks for.
struct ExploreOptions {
  std::int64_t examples = 1;
  Notation notation = Notation::Chinese;
};

/// A move, with the games that played it.
template <Game G>
struct ExploredMove {
  typename G::Move move;
  book::MoveCount count;
};

/// The moves that games played, most played first. `counts_for(move, as_played)` chooses the counts to include;
/// `as_played` is false for games that had the mirror image.
template <Game G, class CountsFor>
std::vector<ExploredMove<G>> played_moves(const Position<G>& pos, std::span<const book::MoveCount> counts,
                                          CountsFor counts_for) {
  const book::KeyTracker<G> tracker(pos);
  std::vector<ExploredMove<G>> played;
  for (const auto move : pos.legal_moves()) {
    const book::CanonicalMove canonical = tracker.canonical(move);
    book::MoveCount sum;
    for (const book::MoveCount& count : counts)
      if (count.move == canonical.move &&
          counts_for(move, count.orientation == book::orientation_of(canonical.is_mirrored)))
        sum.add(count);
    if (sum.total() > 0) played.push_back({move, sum});
  }
  std::ranges::stable_sort(played, std::greater(), [](const ExploredMove<G>& known) { return known.count.total(); });
  return played;
}

std::vector<GameSummary> examples_of(StatisticsDatabase& statistics, const book::MoveCount& count) {
  std::vector<GameSummary> games;
  // A game that got its result from a later copy is still named as an example of none.
  for (const book::MoverResult result : book::kMoverResults)
    if (std::optional<GameSummary> game = statistics.game(count.example[result]);
        game && (result != book::MoverResult::Unknown || game->result == "*"))
      games.push_back(std::move(*game));
  return games;
}

/// A FEN alone does not tell the opening, so this takes the opening of a game that reached the position.
template <Game G>
std::string opening_by_example(const std::vector<GameSummary>& games, const Position<G>& wanted) {
  for (const GameSummary& facts : games) {
    Result<History<G>> game = play_moves(Position<G>::start(), split_words(facts.line));
    for (; game && game->plies() > 0; game->pop())
      if (book::canonical_key(game->current()) == book::canonical_key(wanted)) return opening_name(moves_of(*game));
  }
  return {};
}

std::string describe_game(const GameSummary& game) {
  const auto name = [](const std::string& player) { return player.empty() ? "?" : player; };
  std::string text = fmt::format("{} {} {}", name(game.first_player), game.result, name(game.second_player));
  for (const std::string& fact : {game.event, game.date})
    if (fact.find_first_not_of("?. ") != std::string::npos) text += ", " + fact;
  return printable(fmt::format("{} ({})", text, game.source));
}

template <Game G>
std::string describe_moves(StatisticsDatabase& statistics, History<G>& game, const std::vector<ExploredMove<G>>& played,
                           const ExploreOptions& options) {
  const Position<G> pos = game.current();
  std::string text;
  for (const auto& [move, count] : played) {
    const auto& [wins, draws, losses, unknown] = count.games.items;
    const std::int64_t decided = wins + draws + losses;
    const std::string score =
        decided > 0 ? fmt::format("{:.1f}%", percent(double(2 * wins + draws), 2.0 * double(decided))) : "-";
    std::vector<GameSummary> examples = examples_of(statistics, count);
    game.push(move);
    const auto line = line_from_start(game);
    const std::string opening = line ? opening_name(*line) : opening_by_example(examples, game.current());
    game.pop();
    text += trim(fmt::format("{:<5}{:>8}{:>8}{:>8}{:>8}{:>8}  {}  {}", move.name(), count.total(), wins, draws, losses,
                             score, write_move(pos, move, options.notation), opening));
    text += '\n';
    examples.resize(std::min<std::size_t>(examples.size(), options.examples));
    for (const GameSummary& example : examples) text += "        " + describe_game(example) + '\n';
  }
  return text;
}

template <Game G>
Result<> explore(StatisticsDatabase& statistics, const cli::Arguments& arguments, const ExploreOptions& options) {
  Result<History<G>> game = get_position<G>(arguments);
  if (!game) return fail(game.error());
  const Position<G> pos = game->current();
  const book::KeyTracker<G> tracker(pos);
  std::vector<book::MoveCount> counts;
  if (Result<> found = statistics.find(tracker.key(), [&](const book::MoveCount& count) { counts.push_back(count); });
      !found)
    return found;

  std::string text;
  const auto add = [&](std::string_view heading, auto counts_for) {
    if (const auto played = played_moves(pos, counts, counts_for); !played.empty())
      text.append(heading).append(describe_moves(statistics, *game, played, options));
  };
  if (std::ranges::count(counts, book::Orientation::Unknown, &book::MoveCount::orientation) > 0) {
    add("", [&](auto move, bool /*as_played*/) { return !book::has_customary_mirror(pos, move); });
    if (std::same_as<G, Xiangqi>)
      cli::print_message("mirror images count together here, as the database has games from version 0.1");
  } else {
    add("", [](auto /*move*/, bool as_played) { return as_played; });
    // In a symmetric position, the other games are those of each move's mirror move.
    if (!tracker.symmetric())
      add("in the mirror image, with the moves turned to fit this position:\n",
          [](auto /*move*/, bool as_played) { return !as_played; });
  }
  if (text.empty()) {
    cli::print_message("no counted game has a move in this position");
    return {};
  }
  text.insert(0, fmt::format("{:<5}{:>8}{:>8}{:>8}{:>8}{:>8}\n", "move", "games", "won", "drawn", "lost", "score"));
  return statistics.status().and_then([&] { return cli::write_output("-", text); });
}

Result<int> run_explore(cli::Arguments& arguments) {
  const ExploreOptions options{arguments.integer("examples", 0, book::kMoverResults.size()).value_or(1),
                               get_notation(arguments)};
  const std::optional<std::string> named = arguments.value("stats");
  if (arguments.operands().size() != (named ? 0 : 1))
    arguments.refuse("name one database; a value with spaces goes in quotes");
  if (arguments.fault()) return fail(*arguments.fault());
  const std::string path = named ? *named : arguments.operands().front();
  const auto opened = StatisticsDatabase::open(path, store::Access::Read);
  if (!opened) return fail(opened.error());
  StatisticsDatabase& statistics = **opened;
  const std::optional<StatisticsDatabase::Settings> settings = statistics.settings();
  if (!statistics.status()) return fail(statistics.status().error());
  if (!settings) return fail("{}: it holds no games", printable(path));
  const Result<> shown = settings->game == GameKind::Chess ? explore<Chess>(statistics, arguments, options)
                                                           : explore<Xiangqi>(statistics, arguments, options);
  return shown.map([] { return kExitDone; });
}

}  // namespace

cli::Command explore_command() {
  return {.name = "explore",
          .summary = "Show what was played in a position, with results, openings and example games.",
          .operands = "DB",
          .description =
              "DB comes from 'bookmaker build --stats'. Results are those of the side to move, and the games of the "
              "position's mirror image are listed apart. "
              "A move's examples are the last win, draw, loss and game without a result that were read.",
          .options = with_position_options({{"examples", "N", "show up to N games for each move, 0 to 4 (default: 1)"},
                                            {"stats", "DB", "another way to name the database"},
                                            kNotationOption}),
          .examples = {{R"(bookmaker explore games.db --moves "炮二平五 马８进７")", "See how the games went on."}},
          .run = run_explore};
}

}  // namespace chuhe::bookmaker
