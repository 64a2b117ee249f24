#include "bookmaker/cli/build_plan.h"

#include "common/core/strings.h"

namespace chuhe::bookmaker {
namespace {

constexpr int kLargestValue = 1000;
constexpr int kLeastMegabytes = 32;

Result<Color> parse_side(std::string_view text) {
  if (equal_ignoring_case(text, "red") || equal_ignoring_case(text, "white")) return Color::White;
  if (equal_ignoring_case(text, "black")) return Color::Black;
  return fail("{} is not a side; choose red, white or black", in_quotes(text));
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

CutOptions get_cut_options(cli::Arguments& arguments, bool classic) {
  CutOptions cut;
  constexpr ByFate<std::string_view> kNames = {"win", "draw", "loss", "unknown"};
  for (const Fate fate : kFates) {
    if (fate == Fate::Unknown) cut.values[fate] = classic ? 0 : cut.values[Fate::Draw];
    cut.values[fate] = arguments.integer(kNames[fate], -kLargestValue, kLargestValue).value_or(cut.values[fate]);
  }
  cut.divisor = arguments.integer("divisor", 1, 1'000'000).value_or(classic ? 4 : 1);
  cut.min_games = arguments.integer("min-games", 1, 1'000'000'000).value_or(1);
  cut.max_ply = int(arguments.integer("max-plies", 1, 2000).value_or(classic ? kLastPly : Scope().max_ply));
  cut.side = arguments.get("side", parse_side);
  return cut;
}

/// The format may tell the game, or the game the format.
Result<> settle_game(BuildPlan& plan, std::optional<GameKind> game, cli::Arguments& arguments) {
  const std::optional<BookKind> kind = get_book_kind(arguments);
  plan.kind = kind.value_or(game == GameKind::Chess ? BookKind::Polyglot : BookKind::Dat);
  plan.intake.game = plan.kind == BookKind::Polyglot ? GameKind::Chess : GameKind::Xiangqi;
  if (game && game != plan.intake.game) return fail("{} cannot hold {}", to_string(plan.kind), to_string(*game));
  return {};
}

}  // namespace

std::vector<cli::Option> build_options() {
  return cli::with_batch_options(
      {{"output", "BOOK", "the book to write", 'o'},
       kFormatOption,
       {"win", "N", "what a won game adds to each of the winner's moves (default: 3)"},
       {"draw", "N", "likewise for a draw (default: 1)"},
       {"loss", "N", "likewise for a loss (default: -1)"},
       {"unknown", "N", "likewise for a game without a result, or a variation (default: as a draw)"},
       {"divisor", "N", "a move's weight is its sum divided by N, and must reach 1 (default: 1)"},
       {"max-plies", "N", "count each game's first N plies (default: 40)", 0, false, "max-ply"},
       {"min-games", "N", "keep moves that N games played (default: 1 to 5, by the number of games)"},
       {"side", "SIDE", "keep the moves of red (white) or black only"},
       {"variations", "", "count variations too, but not their moves marked ? or ??"},
       {"keep-duplicates", "", "count every copy of a game"},
       {"classic", "", "count as ElephantEye's maker does, and give the same bytes"},
       {"stats", "DB", "add the games to this database, and cut the book from all that it holds"},
       {"memory", "SIZE", "use about this much memory at most, and the disk beyond it (default: 1G)"},
       {"temp", "DIR", "the folder for that (default: $TMPDIR, or /tmp)"}});
}

Result<BuildPlan> make_build_plan(cli::Arguments& arguments) {
  const bool classic = arguments.has("classic");
  BuildPlan plan;
  plan.paths = arguments.operands();
  plan.output = arguments.value("output");
  plan.statistics = arguments.value("stats");
  plan.batch = cli::get_batch_options(arguments);
  plan.cut = get_cut_options(arguments, classic);
  plan.min_games_by_size = !classic && !arguments.has("min-games");
  plan.intake = {.scope = {plan.cut.max_ply, arguments.has("variations"), classic},
                 .classic = classic,
                 .keep_duplicates = arguments.has("keep-duplicates") || (classic && !arguments.has("unique"))};
  plan.sorter = {arguments.get("memory", parse_memory).value_or(SorterOptions().memory),
                 arguments.value("temp").value_or(""), plan.batch.threads > 1};
  plan.batch.unique = false;  // the intake knows the games of earlier runs too

  if (const Result<> settled = settle_game(plan, plan.batch.read.game, arguments); !settled)
    arguments.refuse(settled.error().message);
  if (classic && plan.intake.game == GameKind::Chess) arguments.refuse("--classic is for Xiangqi");
  arguments.exclude("classic", {"stats", "variations"});
  arguments.exclude("keep-duplicates", {"stats", "unique"});
  if (!plan.output && !plan.statistics) arguments.refuse("name the book with -o");
  for (const std::string_view name : {"win", "draw", "loss", "unknown", "divisor", "min-games", "side"})
    if (!plan.output && arguments.has(name))
      arguments.refuse(fmt::format("--{} shapes a book, and none is named with -o; a database keeps all counts", name));
  if (arguments.has("temp") && !cli::is_folder(plan.sorter.folder))
    arguments.refuse(fmt::format("--temp: {} is not a folder", in_quotes(plan.sorter.folder)));
  if (plan.paths.empty() && plan.statistics) {
    if (!plan.output) arguments.refuse("name games to add, or a book to cut with -o");
    if (cli::selects_games(arguments))
      arguments.refuse("filters choose among games as they are read, and none is named");
  } else if (const auto paths = cli::paths_or_stdin(plan.paths)) {
    plan.paths = *paths;
  } else {
    arguments.refuse(paths.error().message);
  }
  if (arguments.fault()) return fail(*arguments.fault());
  return plan;
}

Result<> adopt_settings(BuildPlan& plan, const Statistics::Settings& stored, cli::Arguments& arguments) {
  const std::string name = printable(*plan.statistics);
  if (plan.batch.read.game.value_or(stored.game) != stored.game || !settle_game(plan, stored.game, arguments))
    return fail("{}: it holds games of {}", name, to_string(stored.game));
  if (!arguments.has("max-plies")) plan.cut.max_ply = stored.scope.max_ply;
  if (plan.cut.max_ply > stored.scope.max_ply)
    return fail("{}: it holds {} plies of each game; more need a new database", name, stored.scope.max_ply);
  if (plan.intake.scope.variations && !stored.scope.variations)
    return fail("{}: it was started without --variations; they need a new database", name);
  plan.intake.scope = stored.scope;
  return {};
}

}  // namespace chuhe::bookmaker
