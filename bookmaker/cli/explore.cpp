#include <algorithm>
#include <set>

#include "bookmaker/cli/commands.h"
#include "bookmaker/cli/position_options.h"
#include "bookmaker/formats/statistics_database.h"
#include "bookmaker/growth/scored_graph.h"
#include "common/cli/shared_options.h"
#include "common/collection/database/game_database.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/notation/coordinates.h"

namespace chuhe::bookmaker {
namespace {

/// What an `explore` command line asks for.
struct ExploreOptions {
  std::int64_t examples = 1;
  Notation notation = Notation::Chinese;
};

/// The counts of a statistics database, as a source for the explorer.
template <Game G>
class CountedMoves final : public collection::MoveSource<G> {
 public:
  /// Which games to count.
  enum class Games : std::uint8_t { AsPlayed, Mirrored, Together };

  CountedMoves(StatisticsDatabase& statistics, Games games) : statistics_(statistics), games_(games) {}

  Result<std::vector<collection::PlayedMoves<G>>> moves_in(std::span<const Position<G>> positions) override {
    std::vector<collection::PlayedMoves<G>> found;
    for (const Position<G>& pos : positions) {
      std::vector<book::MoveCount> counts;
      const Result<> read =
          statistics_.find(book::canonical_key(pos), [&](const book::MoveCount& count) { counts.push_back(count); });
      if (!read) return fail(read.error());
      found.push_back(moves_of_counts(pos, counts));
    }
    return found;
  }

  std::vector<typename G::Move> example_line(std::int64_t number) override {
    const std::string line = statistics_.game(number).value_or(GameSummary()).line;
    const Result<History<G>> game = play_moves(Position<G>::start(), split_words(line));
    return game ? moves_of(*game) : std::vector<typename G::Move>();
  }

 private:
  collection::PlayedMoves<G> moves_of_counts(const Position<G>& pos, std::span<const book::MoveCount> counts) const {
    const book::KeyTracker<G> tracker(pos);
    collection::PlayedMoves<G> played;
    for (const auto move : pos.legal_moves()) {
      if (games_ == Games::Together && book::has_customary_mirror(pos, move)) continue;
      const book::CanonicalMove canonical = tracker.canonical(move);
      book::MoveCount sum;
      for (const book::MoveCount& count : counts) {
        const bool as_played = count.orientation == book::orientation_of(canonical.is_mirrored);
        if (count.move == canonical.move && (games_ == Games::Together || as_played == (games_ == Games::AsPlayed)))
          sum.add(count);
      }
      const auto& [wins, draws, losses, unknown] = sum.games.items;
      if (sum.total() > 0)
        played.push_back({move, {wins, draws, losses, unknown}, 0, 0, std::to_array(sum.example.items)});
    }
    return played;
  }

  StatisticsDatabase& statistics_;
  Games games_;
};

/// Gives the game with a number, if there is one.
using FindExample = std::function<std::optional<GameSummary>(std::int64_t number)>;

constexpr std::size_t kColumn = 8;

/// The headings, above a table that has rows.
std::string with_headings(const std::string& rows, bool has_scores) {
  if (rows.empty()) return rows;
  std::string text = cli::padded(tr("move"), 5);
  for (const Phrase heading : {msg_in("column", "games"), msg_in("column", "won"), msg_in("column", "drawn"),
                               msg_in("column", "lost"), msg_in("column", "score")})
    text += right_aligned(translate(heading), kColumn);
  return text + (has_scores ? right_aligned(tr("eval"), kColumn) : "") + '\n' + rows;
}

/// The cell with a move's score. There is none if the position has no scores.
template <Game G>
std::string score_cell(const std::vector<StoredMove>& scores, const Position<G>& pos, typename G::Move move) {
  const std::optional<int> score = score_among(scores, pos, move);
  return scores.empty() ? "" : right_aligned(score ? score_text(*score) : "", kColumn);
}

/// The moves that have a score but no game, the best first.
template <Game G>
std::string describe_engine_moves(const std::vector<StoredMove>& scores, const std::set<std::uint16_t>& played,
                                  const Position<G>& pos, Notation notation) {
  std::vector<typename G::Move> moves;
  for (const auto move : pos.legal_moves())
    if (!book::has_customary_mirror(pos, move) && score_among(scores, pos, move) &&
        !played.contains(book::KeyTracker<G>(pos).canonical(move).move))
      moves.push_back(move);
  std::ranges::stable_sort(moves, std::greater(), [&](auto move) { return score_among(scores, pos, move); });
  std::string text = moves.empty() ? "" : tr("with a score, but without games:") + '\n';
  for (const auto move : moves)
    text += fmt::format("{:<{}}{}  {}\n", move.name(), 5 + 5 * kColumn, score_cell(scores, pos, move),
                        write_move(pos, move, notation));
  return text;
}

template <Game G>
Result<std::string> describe_moves(collection::MoveSource<G>& source, const FindExample& find_example,
                                   const History<G>& game, const ExploreOptions& options,
                                   const std::vector<StoredMove>& scores = {}) {
  const auto moves = collection::explore(source, game, {.notation = options.notation});
  if (!moves) return fail(moves.error());
  std::string text;
  for (const collection::ExploredMove<G>& played : *moves) {
    const collection::Score& score = played.score;
    text += trim(fmt::format("{:<5}{:>8}{:>8}{:>8}{:>8}{:>8}{}  {}  {}", played.move.name(), score.games(), score.wins,
                             score.draws, score.losses, score.percent_text(),
                             score_cell(scores, game.current(), played.move), played.text,
                             collection::code_and_name(played.opening)));
    text += '\n';
    std::int64_t shown = 0;
    for (const std::int64_t& number : played.examples) {
      const std::optional<GameSummary> example = number != 0 ? find_example(number) : std::nullopt;
      // A game that got its result from a later copy is still named as an example of none.
      if (example && (&number != &played.examples.back() || example->result == "*") && shown++ < options.examples)
        text += fmt::format("        {} ({})\n", printable(example->text()), printable(example->source));
    }
  }
  return text;
}

template <Game G>
Result<std::string> explore_counts(StatisticsDatabase& statistics, const cli::Arguments& arguments,
                                   const ExploreOptions& options) {
  using Games = CountedMoves<G>::Games;
  const Result<History<G>> game = get_book_position<G>(arguments);
  if (!game) return fail(game.error());
  const book::KeyTracker<G> tracker(game->current());
  bool has_folded_counts = false;
  std::set<std::uint16_t> played;
  const Result<> found = statistics.find(tracker.key(), [&](const book::MoveCount& count) {
    has_folded_counts |= count.orientation == book::Orientation::Unknown;
    played.insert(count.move);
  });
  if (!found) return fail(found.error());
  if (has_folded_counts && std::same_as<G, Xiangqi>)
    cli::print_message(tr("mirror images count together here, as the database has games from version 0.1"));

  const std::vector<StoredMove> scores = statistics.scores().moves(tracker.key());
  const auto describe_games = [&](Games games) {
    CountedMoves<G> source(statistics, games);
    return describe_moves<G>(
        source, [&](std::int64_t number) { return statistics.game(number); }, *game, options, scores);
  };
  Result<std::string> text = describe_games(has_folded_counts ? Games::Together : Games::AsPlayed);
  // In a symmetric position, the other games are those of each move's mirror move.
  if (text && !has_folded_counts && !tracker.symmetric())
    text = describe_games(Games::Mirrored).map([&](const std::string& others) {
      if (others.empty()) return *text;
      return *text + tr("in the mirror image, with the moves turned to fit this position:") + '\n' + others;
    });
  return text.map([&](const std::string& rows) {
    return with_headings(rows + describe_engine_moves(scores, played, game->current(), options.notation),
                         !scores.empty());
  });
}

Result<std::string> explore_statistics(const std::string& path, const cli::Arguments& arguments,
                                       const ExploreOptions& options) {
  const auto opened = StatisticsDatabase::open(path, store::Access::Read);
  if (!opened) return fail(opened.error());
  StatisticsDatabase& statistics = **opened;
  const std::optional<StatisticsDatabase::Settings> settings = statistics.settings();
  if (!statistics.status()) return fail(statistics.status().error());
  if (!settings) return fail("{}: it holds no games", printable(path));
  Result<std::string> text =
      with_game(settings->game, [&]<Game G>() { return explore_counts<G>(statistics, arguments, options); });
  return statistics.status().and_then([&] { return std::move(text); });
}

Result<std::string> explore_games(const std::string& path, GameKind kind, const cli::Arguments& arguments,
                                  const ExploreOptions& options) {
  Result<collection::GameDatabase> database = collection::GameDatabase::open(path);
  if (!database) return fail(database.error());
  const FindExample find_example = [&](std::int64_t number) -> std::optional<GameSummary> {
    const auto stored = database->game(collection::GameNumber(number));
    if (!stored) return std::nullopt;
    return GameSummary{collection::summary_of(stored->record), tr("game {}", number)};
  };
  return with_game(kind, [&]<Game G>() {
    collection::DatabaseMoves<G> source(*database);
    return cli::get_position<G>(arguments)
        .and_then([&](const History<G>& game) { return describe_moves<G>(source, find_example, game, options); })
        .map([](const std::string& rows) { return with_headings(rows, false); });
  });
}

Result<int> run_explore(cli::Arguments& arguments) {
  const ExploreOptions options{arguments.integer("examples", 0, book::kMoverResults.size()).value_or(1),
                               get_notation(arguments)};
  const GameKind kind = cli::get_game(arguments);
  const std::optional<std::string> named = arguments.value("stats");
  if (arguments.operands().size() != (named ? 0 : 1))
    arguments.refuse(tr("name one database; a value with spaces goes in quotes"));
  if (arguments.fault()) return fail(*arguments.fault());
  const std::string path = named ? *named : arguments.operands().front();
  const Result<std::string> text = collection::GameDatabase::is_at(path) ? explore_games(path, kind, arguments, options)
                                                                         : explore_statistics(path, arguments, options);
  if (!text) return fail(text.error());
  if (text->empty()) {
    cli::print_message(tr("no counted game has a move in this position"));
    return kExitDone;
  }
  return print_result(*text);
}

}  // namespace

cli::Command explore_command() {
  return {
      .name = "explore",
      .summary = "Show what was played in a position, with results, openings and example games.",
      .operands = "DB",
      .description =
          "DB comes from 'bookmaker build --stats' or from 'xqftools index'. Results are those of the side to move. "
          "The games of the position's mirror image are listed apart for the first kind, and counted with the "
          "others for the second. "
          "A move's examples are the last win, draw, loss and game without a result that were read. "
          "The column eval has the scores of 'bookmaker grow'.",
      .options = with_position_options({{"examples", "N", "show up to N games for each move, 0 to 4 (default: 1)"},
                                        {"stats", "DB", "another way to name the database"},
                                        {"game", "GAME", "xiangqi (default) or chess, for a database of whole games"},
                                        kNotationOption}),
      .examples = {{R"(bookmaker explore games.db --moves "炮二平五 马８进７")", "See how the games went on."}},
      .run = run_explore};
}

}  // namespace chuhe::bookmaker
