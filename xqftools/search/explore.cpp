#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "common/cli/output.h"
#include "common/cli/position_options.h"
#include "common/cli/record_batch.h"
#include "common/cli/table.h"
#include "common/collection/database/game_database.h"
#include "common/collection/game_list.h"
#include "common/rules/names.h"
#include "xqftools/search/commands.h"
#include "xqftools/search/hit_list.h"

namespace chuhe::xqftools {
namespace {

constexpr int kExploreJsonVersion = 1;
constexpr int kMostLevels = 200;
constexpr int kRepertoireLevels = 4;

/// What an `explore` command line asks for.
struct ExplorePlan {
  cli::BatchOptions batch;
  collection::ExploreOptions tree;
  /// A tree is shown for each, with that side's results. For none, each move has those of the side that plays it.
  std::vector<std::optional<Color>> sides;
  bool json = false;

  bool takes(std::size_t tree_index, ByColor<bool> is_player) const {
    return batch.filter.players.empty() || is_player[*sides[tree_index]];
  }
};

/// The games that pass the filters, for each tree.
class ExploredGames {
 public:
  explicit ExploredGames(const ExplorePlan& plan) : plan_(plan) {}

  /// Gives the exit status.
  Result<int> read(std::span<const std::string> sources) {
    const std::optional<std::string> path = sole_database(sources);
    return path ? search_database(*path) : read_files(cli::find_inputs(sources));
  }

  std::size_t size(std::size_t tree) const { return sizes_[tree]; }

  template <Game G>
  Result<std::vector<collection::ExploredMove<G>>> explore(std::size_t tree, const History<G>& game) {
    if (!database_) return collection::explore<G>(std::get<collection::GameList<G>>(lists_[tree]), game, plan_.tree);
    using Moves = collection::DatabaseMoves<G>;
    Moves source = plan_.batch.filter.empty() ? Moves(*database_) : Moves(*database_, hits_[tree]);
    return collection::explore<G>(source, game, plan_.tree);
  }

 private:
  Result<int> search_database(const std::string& path) {
    Result<collection::GameDatabase> database = collection::GameDatabase::open(path);
    if (!database) return fail(database.error());
    database_.emplace(std::move(*database));
    if (plan_.batch.filter.empty())
      return database_->size().map([&](std::size_t size) {
        sizes_[0] = size;
        return kExitDone;
      });
    const Result<collection::Hits> hits = database_->search(plan_.batch.filter);
    if (!hits) return fail(hits.error());
    for (std::size_t tree = 0; tree < plan_.sides.size(); ++tree) {
      std::ranges::copy_if(hits->games, std::back_inserter(hits_[tree]),
                           [&](const collection::Hit& hit) { return plan_.takes(tree, hit.is_player); });
      sizes_[tree] = hits_[tree].size();
    }
    if (!plan_.batch.quiet)
      for (const std::string& remark :
           cli::remarks_on_filter(hits->games.size(), hits->searched - hits->games.size(), hits->undated))
        cli::print_message(remark);
    return kExitDone;
  }

  Result<int> read_files(const cli::Inputs& inputs) {
    const RecordFilter players{.players = plan_.batch.filter.players};
    cli::RecordBatch batch(inputs, plan_.batch);
    const Result<> ran = batch.run([&](std::size_t /*file*/, RecordEntry& entry) -> cli::Step {
      constexpr std::size_t kUsualBytes = 8000;
      const ByColor<bool> is_player = players.match(*entry.record).is_player;
      return {[this, is_player, record = std::make_shared<AnyRecord>(std::move(*entry.record))] {
                std::visit([&](const auto& game) { add(game, is_player); }, *record);
              },
              kUsualBytes};
    });
    if (!ran) return fail(ran.error());
    if (batch.exit_status() != kExitDone) batch.print_summary();
    return batch.exit_status();
  }

  template <Game G>
  void add(const Record<G>& record, ByColor<bool> is_player) {
    for (std::size_t tree = 0; tree < plan_.sides.size(); ++tree)
      if (plan_.takes(tree, is_player)) {
        std::get<collection::GameList<G>>(lists_[tree]).add(record);
        ++sizes_[tree];
      }
  }

  const ExplorePlan& plan_;
  std::optional<collection::GameDatabase> database_;
  std::array<std::vector<collection::Hit>, 2> hits_;
  std::array<std::tuple<collection::GameList<Xiangqi>, collection::GameList<Chess>>, 2> lists_;
  std::array<std::size_t, 2> sizes_{};
};

template <Game G>
collection::Score score_for(const collection::ExploredMove<G>& played, std::optional<Color> side) {
  return side.value_or(played.mover) == played.mover ? played.score : played.score.reversed();
}

template <Game G>
std::string tree_table(std::span<const collection::ExploredMove<G>> moves, std::optional<Color> side) {
  std::vector<cli::TextRow> rows = {
      to_headings({msg_in("column", "move"), msg_in("column", "games"), msg_in("column", "share"),
                   msg_in("column", "won"), msg_in("column", "drawn"), msg_in("column", "lost"),
                   msg_in("column", "score"), msg_in("column", "mirrored"), msg_in("column", "opening")})};
  std::vector<const EccoOpening*> openings = {nullptr};  // of the line so far
  for (const collection::ExploredMove<G>& played : moves) {
    openings.resize(played.level);
    const collection::Score score = score_for(played, side);
    rows.push_back({fmt::format("{:{}}{}{} {}{}", "", 2 * (played.level - 1), played.move_number,
                                played.mover == Color::White ? "." : "...", played.text, played.transposes ? " =" : ""),
                    std::to_string(score.games()), fmt::format("{:.1f}%", played.share), std::to_string(score.wins),
                    std::to_string(score.draws), std::to_string(score.losses), score.percent_text(),
                    played.mirrored > 0 ? std::to_string(played.mirrored) : "",
                    played.opening != openings.back() ? collection::code_and_name(played.opening) : ""});
    openings.push_back(played.opening);
  }
  const bool transposes = std::ranges::count(moves, true, &collection::ExploredMove<G>::transposes) > 0;
  return cli::to_table(rows, "lrrrrrrrl") +
         (transposes ? tr("= another line reaches this position or its mirror image, and has the replies") + '\n' : "");
}

template <Game G>
std::string tree_json(std::span<const collection::ExploredMove<G>> moves, std::optional<Color> side) {
  std::string text;
  boost::json::array line;
  for (const collection::ExploredMove<G>& played : moves) {
    line.resize(played.level - 1);
    line.emplace_back(played.move.name());
    const collection::Score score = score_for(played, side);
    const boost::json::object move = {{"version", kExploreJsonVersion},
                                      {"line", line},
                                      {"text", played.text},
                                      {"side", to_lower(G::color_name(side.value_or(played.mover)))},
                                      {"games", score.games()},
                                      {"won", score.wins},
                                      {"drawn", score.draws},
                                      {"lost", score.losses},
                                      {"mirrored", played.mirrored},
                                      {"transposes", played.transposes},
                                      {"ecco", played.opening ? played.opening->code : ""},
                                      {"opening", played.opening ? full_name(*played.opening) : ""}};
    text += boost::json::serialize(move) + '\n';
  }
  return text;
}

template <Game G>
std::string tree_heading(const ExplorePlan& plan, std::optional<Color> side, std::size_t games) {
  const std::vector<std::string>& names = plan.batch.filter.players;
  const std::string count = cli::number_of_games(games);
  if (!side) return tr("{}; results are those of the side that moves", count);
  const std::string_view own = side_name<G>(*side);
  if (names.empty()) return tr("{}; results are {}'s", count, own);
  return tr("{} as {}: {}; results are {}'s", any_of_names(names), own, count, own);
}

/// Empty if no game has a move in the position.
template <Game G>
Result<std::string> describe_trees(ExploredGames& games, const ExplorePlan& plan, const cli::Arguments& arguments) {
  const Result<History<G>> game = cli::get_position<G>(arguments);
  if (!game) return fail(game.error());
  std::string text;
  for (std::size_t tree = 0; tree < plan.sides.size(); ++tree) {
    const auto moves = games.explore(tree, *game);
    if (!moves) return fail(moves.error());
    const std::optional<Color> side = plan.sides[tree];
    if (plan.json)
      text += tree_json<G>(*moves, side);
    else if (!moves->empty())
      text += (text.empty() ? "" : "\n") + tree_heading<G>(plan, side, games.size(tree)) + '\n' +
              tree_table<G>(*moves, side);
  }
  return text;
}

ExplorePlan read_explore_plan(cli::Arguments& arguments) {
  ExplorePlan plan{.batch = cli::get_batch_options(arguments), .json = arguments.has("json")};
  const bool has_player = !plan.batch.filter.players.empty();
  plan.tree = {int(arguments.integer("levels", 1, kMostLevels).value_or(has_player ? kRepertoireLevels : 1)),
               arguments.integer("min-games", 1, INT32_MAX).value_or(1),
               std::size_t(arguments.integer("top", 1, INT32_MAX).value_or(INT32_MAX)), cli::get_notation(arguments)};
  plan.sides = {arguments.get("side", cli::parse_side)};
  if (has_player && !plan.sides[0]) plan.sides = {Color::White, Color::Black};
  return plan;
}

Result<int> run_explore(cli::Arguments& arguments) {
  const ExplorePlan plan = read_explore_plan(arguments);
  std::optional<GameKind> kind = plan.batch.read.game;
  if (const auto start = arguments.get("fen", parse_any_setup))
    kind = std::holds_alternative<Setup<Chess>>(*start) ? GameKind::Chess : GameKind::Xiangqi;
  const auto sources = cli::paths_or_stdin(arguments.operands());
  if (!sources) arguments.refuse(sources.error().message);
  if (arguments.fault()) return fail(*arguments.fault());
  // Moves that fit neither game are refused before any file is read.
  if (const auto game = cli::get_position<Xiangqi>(arguments);
      !game && kind != GameKind::Chess && (kind || !cli::get_position<Chess>(arguments)))
    return fail(game.error());

  ExploredGames games(plan);
  Result<int> status = games.read(*sources);
  if (!status || *status == kExitNothingDone) return status;
  Result<std::string> text = kind == GameKind::Chess ? describe_trees<Chess>(games, plan, arguments)
                                                     : describe_trees<Xiangqi>(games, plan, arguments);
  if (!kind && (!text || text->empty()))
    if (auto chess = describe_trees<Chess>(games, plan, arguments); chess && !chess->empty()) text = std::move(chess);
  if (!text) return fail(text.error());
  if (text->empty() && !plan.batch.quiet) {
    const std::size_t count = games.size(0) + games.size(1);
    cli::print_message(count == 0 ? tr("there is no game to explore")
                       : plan.tree.min_games > 1
                           ? tr("no move in this position has {} games", plan.tree.min_games)
                           : tr("no move was played in this position, in {}", cli::number_of_games(count)));
  }
  return cli::write_output("-", *text).map([&] { return *status; });
}

}  // namespace

cli::Command explore_command() {
  return {
      .name = "explore",
      .summary = "Show the moves that were played, as a tree with games, score and opening names.",
      .operands = "SOURCE...",
      .description =
          "A SOURCE is a database that 'index' has made, a file or a folder. A move counts every game that passes "
          "the filters and whose main line played it in that position, by any order of moves, or played its mirror "
          "image in the mirror image. With --player, there is a tree for the player's games with each colour, or "
          "for those with --side.",
      .options = cli::with_batch_options(cli::with_position_options(
          {{"side", "SIDE", "give the results of red (white) or black; with --player, the player's colour"},
           {"levels", "N", "show N plies (default: 1, or 4 with --player)"},
           {"top", "N", "show only the N most played moves of each position"},
           {"min-games", "N", "show only moves with at least N games"},
           {"json", "", "print a line of JSON for each move"},
           cli::kNotationOption})),
      .examples = {{R"(xqftools explore games/ --moves "炮二平五 马８进７" --levels 2)", "See how the games went on."},
                   {"xqftools explore all.db --player 胡荣华 --side black --levels 6 --min-games 2",
                    "Prepare against a player."}},
      .run = run_explore};
}

}  // namespace chuhe::xqftools
