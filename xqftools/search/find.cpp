#include "common/cli/output_name.h"
#include "common/cli/record_batch.h"
#include "common/collection/database/game_database.h"
#include "common/rules/names.h"
#include "xqftools/search/commands.h"
#include "xqftools/search/hit_list.h"

namespace chuhe::xqftools {
namespace {

constexpr std::size_t kUsualTableRows = 500;

/// What a `find` command line asks for, unless it asks for the games themselves.
struct FindPlan {
  std::vector<std::string> sources;
  cli::BatchOptions batch;
  ListFormat format = ListFormat::Table;
  std::size_t limit = SIZE_MAX;
};

/// What a search has found, beside the rows that it has listed.
struct Findings {
  collection::Hits hits;
  bool is_chess = false;  ///< by the first row
  int status = kExitDone;
};

std::string score_text(std::string_view who, const collection::Score& score) {
  std::string text = tr("{} won {}, drew {} and lost {}", who, score.wins, score.draws, score.losses);
  return score.percent() ? fmt::format("{} ({})", text, score.percent_text()) : text;
}

std::string totals_text(const Findings& found, const RecordFilter& filter) {
  const collection::Hits& hits = found.hits;
  std::string text = tr("{} of {} match", hits.games.size(), cli::number_of_games(hits.searched));
  if (hits.games.empty()) return text;
  const collection::Score score = hits.score();
  const std::string_view first = found.is_chess ? side_name<Chess>(Color::White) : side_name<Xiangqi>(Color::Red);
  if (score.percent()) text = tr("{}; {}", text, score_text(first, score));
  if (score.unknown > 0) text = tr("{}; {} without a result", text, score.unknown);
  if (const collection::Score own = hits.players_score(); own.percent())
    text += '\n' + score_text(any_of_names(filter.players), own);
  return text;
}

Result<Findings> find_in_database(const std::string& path, const FindPlan& plan, HitList& list) {
  Result<collection::GameDatabase> database = collection::GameDatabase::open(path);
  Result<collection::Hits> hits = database.and_then([&](auto& opened) { return opened.search(plan.batch.filter); });
  if (!hits) return fail(hits.error());
  Findings found{std::move(*hits)};
  std::vector<collection::Hit>& games = found.hits.games;
  if (const Result<> sorted = plan.batch.order ? database->sort(games, *plan.batch.order) : Result<>(); !sorted)
    return fail(sorted.error());
  for (const collection::Hit& hit : std::span(games).first(std::min(games.size(), plan.limit))) {
    const Result<collection::StoredGame> game = database->game(hit.number);
    if (!game) {
      // A damaged game costs that game, and a fault of the file ends the list.
      if (const auto size = database->size(); !size) return fail(size.error());
      cli::print_message(game.error().message);
      found.status = kExitSomeRejected;
      continue;
    }
    const HitRow row = to_hit_row(game->record, hit.number, hit.ply, game->file);
    if (list.size() == 0) found.is_chess = row.is_chess;
    if (const Result<> added = list.add(row); !added) return fail(added.error());
  }
  if (!plan.batch.quiet)
    for (const std::string& remark :
         cli::remarks_on_filter(games.size(), found.hits.searched - games.size(), found.hits.undated))
      cli::print_message(remark);
  return found;
}

Result<Findings> find_in_files(const cli::Inputs& inputs, const FindPlan& plan, HitList& list) {
  Findings found;
  cli::RecordBatch batch(inputs, plan.batch, plan.format == ListFormat::Table || !cli::output_is_terminal());
  const Result<> ran = batch.run([&](std::size_t file, const RecordEntry& entry) -> cli::Step {
    const FilterMatch match = plan.batch.filter.match(*entry.record, entry.index);
    const collection::Hit hit{collection::GameNumber(entry.index), match.ply,
                              std::visit([](const auto& game) { return game.result; }, *entry.record), match.is_player};
    return {[&, hit, row = to_hit_row(*entry.record, entry.index, match.ply, inputs.files[file].display_name())] {
              found.hits.games.push_back(hit);
              if (list.size() == 0) found.is_chess = row.is_chess;
              if (const Result<> added = list.size() < plan.limit ? list.add(row) : Result<>(); !added)
                batch.stop(added.error());
            },
            2 * sizeof(HitRow)};
  });
  if (!ran) return fail(ran.error());
  found.hits.searched = collection::GameNumber(batch.counts().matched_games() + batch.counts().filtered_games);
  found.status = batch.exit_status();
  if (found.status != kExitDone) batch.print_summary();
  return found;
}

Result<int> list_hits(const FindPlan& plan, const std::string& path) {
  const cli::Inputs inputs = cli::find_inputs(plan.sources);
  std::vector<std::string> files;
  if (path != "-")
    for (const cli::InputFile& file : inputs.files) files.push_back(file.path);
  Result<cli::Output> output = cli::check_outputs_are_not_inputs({&path, 1}, files)
                                   .and_then([&] {
                                     return plan.format == ListFormat::Csv
                                                ? cli::check_output_name(path, {".csv"})
                                                : cli::check_output_name(path, {".json", ".jsonl"});
                                   })
                                   .and_then([&] { return cli::Output::open(path); });
  if (!output) return fail(output.error());
  HitList list(std::move(*output), plan.format, path == "-" && cli::output_is_terminal(), inputs.files.size() > 1);
  const std::optional<std::string> database = sole_database(plan.sources);
  const Result<Findings> found = database ? find_in_database(*database, plan, list) : find_in_files(inputs, plan, list);
  if (!found || found->status == kExitNothingDone) return found.map([](const Findings& none) { return none.status; });

  const std::string totals = totals_text(*found, plan.batch.filter);
  if (const Result<> finished = list.finish(totals); !finished) return fail(finished.error());
  if (plan.format != ListFormat::Table && !plan.batch.quiet) cli::print_message(totals);
  if (found->hits.games.size() > plan.limit && !plan.batch.quiet)
    cli::print_message(plan.limit == 1 ? tr("only the first is listed; --limit 0 lists all")
                                       : tr("only the first {} are listed; --limit 0 lists all", plan.limit));
  return found->status;
}

Result<int> run_find(cli::Arguments& arguments, const cli::Command& convert) {
  const std::string path = arguments.value("output").value_or("-");
  const bool is_csv = arguments.has("csv") || (!arguments.has("json") && to_lower(path).ends_with(".csv"));
  const bool lists_as_data = is_csv || arguments.has("json");
  FindPlan plan{.batch = cli::get_batch_options(arguments),
                .format = is_csv          ? ListFormat::Csv
                          : lists_as_data ? ListFormat::Json
                                          : ListFormat::Table};
  if (!lists_as_data && (arguments.has("output") || arguments.has("to"))) {
    const bool is_ordered = plan.batch.order || plan.batch.limit;
    if (is_ordered && path != "-" &&
        (cli::is_folder(path) || path.find_last_of("./") != path.rfind('.') || path.find('.') == std::string::npos))
      return arguments.usage_error(tr("with --sort or --limit, -o names one file, such as hits.pgn"));
    return convert.run(arguments);
  }
  arguments.exclude("json", {"csv"});
  for (const std::string_view name : {"to", "notation", "encoding"})
    if (arguments.has(name)) arguments.refuse(tr("--{} is for the games themselves, which -o writes", name));
  if (path.empty()) arguments.refuse(tr("--output: the name is empty"));
  if (const auto sources = cli::paths_or_stdin(arguments.operands()))
    plan.sources = *sources;
  else
    arguments.refuse(sources.error().message);
  if (arguments.fault()) return fail(*arguments.fault());
  // All hits count for the totals, so the limit is applied here.
  plan.limit = std::exchange(plan.batch.limit, std::nullopt)
                   .value_or(lists_as_data || arguments.has("limit") ? SIZE_MAX : kUsualTableRows);
  return list_hits(plan, path);
}

}  // namespace

cli::Command find_command(const cli::Command& convert) {
  std::vector<cli::Option> options = cli::with_order_options(
      {{"json", "", "print a line of JSON for each hit"},
       {"csv", "", "print the hits as CSV, for a spreadsheet"},
       {"output", "PATH", "write the games themselves, as 'convert' does; with --json or --csv, write the list", 'o'}},
      "list or write only N hits, or all for 0 (default: 500 in a table, and otherwise all)");
  for (const cli::Option& option : convert.options)
    if (option.name == "to" || option.name == "notation" || option.name == "encoding") options.push_back(option);
  return {
      .name = "find",
      .summary = "List the games that match some filters, with their count and score.",
      .operands = "SOURCE...",
      .description =
          "A SOURCE is a database that 'index' has made, a file or a folder. Different filters must all match. Give "
          "a filter twice to match either value. A hit's number is that of the game in its source, as "
          "'show --index' takes it, and its ply is the one by which the filters on the board and the comments "
          "have matched.",
      .options = cli::with_batch_options(std::move(options)),
      .examples = {{"xqftools find all.db --player 胡荣华 --opening 屏风马 --sort date",
                    "List one player's games of an opening."},
                   {"xqftools find all.db --material R-NAA", "Find a chariot against a horse and two advisors."},
                   {"xqftools find games/ --pieces Ce2,ng7 --result 1-0 -o wins.pgn",
                    "Collect Red's wins with a central cannon against a horse on g7."}},
      .run = [convert](cli::Arguments& arguments) { return run_find(arguments, convert); }};
}

}  // namespace chuhe::xqftools
