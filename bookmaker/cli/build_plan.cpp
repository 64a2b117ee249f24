#include "bookmaker/cli/build_plan.h"

#include "bookmaker/cli/scores/statistics_options.h"
#include "bookmaker/formats/league_games.h"
#include "common/cli/position_options.h"
#include "common/core/strings.h"
#include "common/rules/names.h"

namespace chuhe::bookmaker {
namespace {

constexpr int kLargestValue = 1000;
constexpr int kLeastMegabytes = 32;

std::string name_of_game(GameKind kind) {
  return with_game(kind, []<Game G>() { return std::string(game_name<G>()); });
}

/// `500` and `500M` are megabytes, and `2G` gigabytes.
Result<std::size_t> parse_memory(std::string_view text) {
  std::string number = to_lower(text);
  if (number.ends_with("mb") || number.ends_with("gb")) number.pop_back();
  const int unit = number.ends_with('g') ? 1024 : 1;
  if (number.ends_with('g') || number.ends_with('m')) number.pop_back();
  const Result<std::int64_t> count = parse_integer(number, 1, 1 << 24);
  if (!count || *count * unit < kLeastMegabytes)
    return fail("{} is not a size of at least {}M, such as 500M or 2G", in_quotes(text), kLeastMegabytes);
  return std::size_t(*count * unit) << 20;
}

book::CutOptions get_cut_options(cli::Arguments& arguments, bool classic) {
  book::CutOptions cut;
  constexpr book::ByResult<std::string_view> kNames = {"win", "draw", "loss", "unknown"};
  for (const book::MoverResult result : book::kMoverResults) {
    if (result == book::MoverResult::Unknown) cut.values[result] = classic ? 0 : cut.values[book::MoverResult::Draw];
    cut.values[result] = arguments.integer(kNames[result], -kLargestValue, kLargestValue).value_or(cut.values[result]);
  }
  cut.divisor = arguments.integer("divisor", 1, 1'000'000).value_or(classic ? 4 : 1);
  cut.min_games = arguments.integer("min-games", 1, 1'000'000'000).value_or(1);
  cut.max_ply =
      int(arguments.integer("max-plies", 1, 2000).value_or(classic ? book::kLastPly : book::CountingScope().max_ply));
  cut.side = arguments.get("side", cli::parse_side);
  cut.temperature = get_temperature(arguments);
  cut.max_loss = int(arguments.integer("max-loss", 0, 2 * kWinScore).value_or(cut.max_loss));
  cut.scored_only = arguments.has("positions");
  return cut;
}

/// Sets the book's format and the game. Either implies the other; fails if they contradict each other.
Result<> choose_format_and_game(BuildPlan& plan, std::optional<GameKind> game, cli::Arguments& arguments) {
  const std::optional<book::BookKind> kind = get_book_kind(arguments);
  plan.kind = kind.value_or(game == GameKind::Chess ? book::BookKind::Polyglot : book::BookKind::Dat);
  plan.import_options.game = plan.kind == book::BookKind::Polyglot ? GameKind::Chess : GameKind::Xiangqi;
  if (game && game != plan.import_options.game)
    return fail("{} cannot hold {}", to_string(plan.kind), name_of_game(*game));
  return {};
}

}  // namespace

std::vector<cli::Option> build_options() {
  return cli::with_batch_options(
      {{"output", "BOOK", "the book to write", 'o'},
       kFormatOption,
       {"win", "N", "points that a move scores for each game that its player won (default: 3)"},
       {"draw", "N", "points for a draw (default: 1)"},
       {"loss", "N", "points for a loss (default: -1)"},
       {"unknown", "N", "points for a game without a result, or a variation (default: as a draw)"},
       {"divisor", "N", "a move's weight is its points divided by N; a move below 1 is removed (default: 1)"},
       {"max-plies", "N", "count each game's first N plies (default: 40)", 0, false, "max-ply"},
       {"min-games", "N", "keep only moves played in at least N games (default: 1 to 5, by the number of games)"},
       {"side", "SIDE", "keep the moves of red (white) or black only"},
       {"variations", "", "count variations too, but not their moves marked ? or ??"},
       {"keep-duplicates", "", "count every copy of a game"},
       {"classic", "", "count as ElephantEye's maker does, and give the same bytes"},
       {"stats", "DB", "add the games to this database, and cut the book from all that it holds"},
       {"learn", "DB", "add the games of this league database; may be repeated", 0, true},
       {"base", "BOOK", "keep this book's edits, and its positions that the new one would lack"},
       kTemperatureOption,
       {"max-loss", "CP", "remove moves that score more than this below the best (default: 60)"},
       {"positions", "N", "keep only scored moves, in the N positions that are likeliest to come up"},
       {"no-scores", "", "cut the book from the results alone, although the database has scores"},
       {"memory", "SIZE", "use about this much memory at most, and the disk beyond it (default: 1G)"},
       {"temp", "DIR", "the folder for temporary files (default: $TMPDIR, or /tmp)"}});
}

Result<BuildPlan> make_build_plan(cli::Arguments& arguments) {
  const bool classic = arguments.has("classic");
  BuildPlan plan;
  plan.paths = arguments.operands();
  for (const std::string& path : arguments.values("learn")) {
    if (const Result<> is_league = check_league_database(path); !is_league)
      arguments.refuse(tr("--{}: {}", "learn", is_league.error().message));
    plan.paths.push_back(path);
  }
  plan.output = arguments.value("output");
  plan.statistics = arguments.value("stats");
  plan.base = arguments.value("base");
  plan.batch = cli::get_batch_options(arguments);
  plan.cut = get_cut_options(arguments, classic);
  plan.min_games_by_size = !classic && !arguments.has("min-games");
  plan.limits_plies = arguments.has("max-plies");
  plan.uses_scores = !arguments.has("no-scores");
  plan.positions = arguments.integer("positions", 1, 1'000'000'000);
  if (arguments.has("learn")) plan.batch.read_other_database = read_league_games;
  plan.import_options = {.scope = {plan.cut.max_ply, arguments.has("variations"), classic},
                         .classic = classic,
                         .keep_duplicates = arguments.has("keep-duplicates") || (classic && !arguments.has("unique"))};
  plan.memory = arguments.get("memory", parse_memory).value_or(book::SorterOptions().memory);
  plan.temporary_folder = arguments.value("temp").value_or("");
  plan.batch.unique = false;  // the counter finds duplicates itself, also among the games of earlier runs

  if (const Result<> settled = choose_format_and_game(plan, plan.batch.read.game, arguments); !settled)
    arguments.refuse(settled.error().message);
  if (classic && plan.import_options.game == GameKind::Chess) arguments.refuse(tr("--classic is for Xiangqi"));
  arguments.exclude("classic", {"stats", "variations"});
  arguments.exclude("keep-duplicates", {"stats", "unique"});
  if (!plan.output && !plan.statistics) arguments.refuse(tr("name the book with -o"));
  for (const std::string_view name : {"win", "draw", "loss", "unknown", "divisor", "min-games", "side", "temperature",
                                      "max-loss", "positions", "no-scores", "base"})
    if (!plan.output && arguments.has(name))
      arguments.refuse(tr("--{} applies only to a book, so it needs -o; a database keeps all counts", name));
  for (const std::string_view name : {"temperature", "max-loss", "positions", "no-scores"})
    if (!plan.statistics && arguments.has(name))
      arguments.refuse(tr("--{} is about the scores of 'bookmaker grow', so it needs --stats", name));
  arguments.exclude("no-scores", {"temperature", "max-loss", "positions"});
  if (arguments.has("temp") && !cli::is_folder(plan.temporary_folder))
    arguments.refuse(tr("--temp: {} is not a folder", in_quotes(plan.temporary_folder)));
  if (plan.paths.empty() && plan.statistics) {
    if (!plan.output) arguments.refuse(tr("name games to add, or a book to cut with -o"));
    if (cli::selects_games(arguments))
      arguments.refuse(tr("filters apply only to games that are being read, not to those in the database"));
  } else if (const auto paths = cli::paths_or_stdin(plan.paths)) {
    plan.paths = *paths;
  } else {
    arguments.refuse(paths.error().message);
  }
  if (arguments.fault()) return fail(*arguments.fault());
  return plan;
}

Result<> adopt_settings(BuildPlan& plan, const StatisticsDatabase::Settings& stored, cli::Arguments& arguments) {
  const std::string name = printable(*plan.statistics);
  if (plan.batch.read.game.value_or(stored.game) != stored.game ||
      !choose_format_and_game(plan, stored.game, arguments))
    return fail("{}: it holds games of {}", name, name_of_game(stored.game));
  if (!arguments.has("max-plies")) plan.cut.max_ply = stored.scope.max_ply;
  if (plan.cut.max_ply > stored.scope.max_ply)
    return fail("{}: it holds {} plies of each game; more need a new database", name, stored.scope.max_ply);
  if (plan.import_options.scope.variations && !stored.scope.variations)
    return fail("{}: it was started without --variations; they need a new database", name);
  plan.import_options.scope = stored.scope;
  return {};
}

}  // namespace chuhe::bookmaker
