// The commands that read a database.

#include "common/cli/inputs.h"
#include "common/cli/output.h"
#include "common/cli/output_name.h"
#include "common/cli/table.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/record/writer.h"
#include "common/rules/names.h"
#include "common/system/interrupt.h"
#include "league/cli/commands.h"
#include "league/cli/game_selection.h"
#include "league/report/json.h"
#include "league/report/report.h"
#include "league/report/site.h"
#include "league/report/static_site.h"
#include "league/results/format_loss_warnings.h"
#include "league/results/pgn.h"

namespace chuhe::league {
namespace {

Result<> write_pages(Store& store, const Standings& standings, const std::string& target) {
  const std::string name = to_lower(target);
  if (target != "-" && !name.ends_with(".html") && !name.ends_with(".htm"))
    return write_page_folder(store, standings, target);
  if (standings.games() > kGamesPerFile)
    cli::print_message(tr("The page has only the first {} games. Give -o a folder to get them all.", kGamesPerFile));
  return write_single_page(store, standings, target);
}

Result<int> report_results(cli::Arguments& arguments) {
  arguments.exclude("json", {"html"});
  Result<Store> store = arguments.has("html")   ? read_operand(arguments, {".html", ".htm"})
                        : arguments.has("json") ? read_operand(arguments, {".json"})
                                                : read_operand(arguments);
  if (!store) return fail(store.error());
  Result<Standings> standings = store->standings();
  if (!standings) return fail(standings.error());
  standings->skip_missing_pairs();
  const std::string target = arguments.value("output").value_or("-");
  const Result<> written =
      arguments.has("html")
          ? write_pages(*store, *standings, target)
          : cli::write_output(target, arguments.has("json") ? json_report(*standings) + '\n' : text_report(*standings));
  return written.map([] { return kExitDone; });
}

Result<> write_game_table(Store& store, const GameFilter& filter, const std::string& target) {
  const Settings& settings = store.settings();
  const auto side = [&](Color color) {
    return std::string(with_game(settings.game, [&]<Game G>() { return side_name<G>(color); }));
  };
  std::vector<cli::TextRow> rows{{tr("Game"), side(Color::White), tr("Result"), side(Color::Black),
                                  std::string(translate(msg_in("column", "Opening"))), tr("Plies"), tr("Ending"),
                                  tr("Reason")}};
  const auto add = [&](const PlayedGame& game) {
    const Pairing& pairing = game.pairing;
    rows.push_back({std::to_string(pairing.number + 1), printable(settings.name_of(pairing.players[Color::White])),
                    std::string(to_string(game.ending.outcome)),
                    printable(settings.name_of(pairing.players[Color::Black])), std::to_string(pairing.opening + 1),
                    std::to_string(game.plies), std::string(termination_name(game.ending.termination)),
                    game.ending.reason});
    return Result<>();
  };
  const Result<std::int64_t> total = store.for_each_game(add, filter).and_then([&] { return store.count_games(); });
  if (!total) return fail(total.error());
  return cli::write_output(target, rows.size() > 1 ? cli::to_table(rows, "rlllrrll") : "").map([&] {
    cli::print_message(tr("{} of {} games match", rows.size() - 1, *total));
  });
}

Result<int> list_games(cli::Arguments& arguments) {
  Result<Store> store = arguments.has("json") ? read_operand(arguments, {".json"}) : read_operand(arguments);
  if (!store) return fail(store.error());
  const Result<GameFilter> filter = get_filter(arguments, store->settings());
  if (!filter) return fail(filter.error());
  const std::string target = arguments.value("output").value_or("-");
  if (!arguments.has("json")) return write_game_table(*store, *filter, target).map([] { return kExitDone; });
  std::string list;
  return store->for_each_game([&](const PlayedGame& game) { return append_json(list, json_summary(game)); }, *filter)
      .and_then([&] { return cli::write_output(target, json_game_list(store->settings(), list) + '\n'); })
      .map([] { return kExitDone; });
}

Result<int> export_games(cli::Arguments& arguments) {
  const std::optional<Notation> notation = arguments.get("notation", parse_notation);
  WriteOptions options{.encoding = arguments.get("encoding", parse_encoding)};
  Result<Store> store = read_operand(arguments, {".pgn", ".pgns"});
  if (!store) return fail(store.error());
  const Settings& settings = store->settings();
  const Result<GameFilter> filter = get_filter(arguments, settings);
  if (!filter) return fail(filter.error());
  options.notation = notation.value_or(settings.game == GameKind::Chess ? Notation::San : Notation::Iccs);
  Result<cli::Output> output = cli::Output::open(arguments.value("output").value_or("-"));
  if (!output) return fail(output.error());

  FormatLossWarnings warnings;
  const auto write_game = [&](PlayedGame& game) {
    return store->load_moves(game)
        .and_then([&] { return to_record(settings, game, !arguments.has("bare")); })
        .and_then([&](const AnyRecord& record) { return write_record(record, options); })
        .and_then([&](const WrittenRecord& written) {
          warnings.add(written, tr("game {}", game.pairing.number + 1));
          return output->write(written.bytes);
        });
  };
  const Result<> written = output->write(file_prefix(options.effective_encoding()))
                               .and_then([&] { return store->for_each_game(write_game, *filter); })
                               .and_then([&] { return output->commit(); });
  return written.map([] { return kExitDone; });
}

Result<int> merge_databases(cli::Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.operands();
  if (paths.empty()) arguments.refuse(tr("name the databases to merge"));
  if (!arguments.has("output")) arguments.refuse(tr("name the new database with -o"));
  if (arguments.fault()) return fail(*arguments.fault());
  if (const Result<> named = check_database_name(*arguments.value("output")); !named) return fail(named.error());
  Result<Settings> settings = Store::read(paths[0]).map([](const Store& first) { return first.settings(); });
  if (!settings) return fail(settings.error());
  settings->shard = {};

  std::vector<bool> taken(Schedule(*settings).size());
  std::size_t games = 0;
  std::size_t repeated = 0;
  const auto copy_games = [&](const std::string& path, Store& merged) {
    return Store::read(path).and_then([&](Store part) -> Result<> {
      if (const auto difference = find_difference(*settings, part.settings()))
        return fail("{}: it does not belong to the same event as {}: they differ in {}", printable(path),
                    printable(paths[0]), *difference);
      return part.for_each_game([&](PlayedGame& game) -> Result<> {
        ++(taken[game.pairing.number] ? repeated : games);
        if (taken[game.pairing.number]) return {};
        taken[game.pairing.number] = true;
        return part.load_moves(game).and_then([&] { return merged.add(game); });
      });
    });
  };
  const Result<> made = Store::create(*arguments.value("output"), *settings, [&](Store& merged) {
    Result<> copied;
    for (std::size_t i = 0; i < paths.size() && copied; ++i) copied = copy_games(paths[i], merged);
    return copied;
  });
  if (!made) return fail(made.error());
  cli::print_message(
      repeated > 0
          ? tr("{} of {} games merged; {} that were in an earlier part were left out", games, taken.size(), repeated)
          : tr_plural("{} of {} game merged", "{} of {} games merged", taken.size(), games, taken.size()));
  return kExitDone;
}

Result<int> serve_results(cli::Arguments& arguments) {
  const web::ServerOptions address = web::get_server_options(arguments);
  if (const Result<Store> store = read_operand(arguments); !store) return fail(store.error());
  LiveSite site(arguments.operands().front());
  return web::Server::start(site.site(), address).map([](const web::Server& server) {
    cli::print_message(tr("The page is at {} until Ctrl-C.", server.url()));
    wait_for_interrupt();
    return kExitDone;
  });
}

}  // namespace

Result<Store> read_operand(cli::Arguments& arguments, std::initializer_list<std::string_view> extensions) {
  const std::string output = arguments.value("output").value_or("-");
  return only_operand(arguments, "database").and_then([&](const std::string& path) -> Result<Store> {
    return cli::check_output_is_not_input(output, path)
        .and_then([&] { return cli::check_output_name(output, extensions); })
        .and_then([&] { return Store::read(path); });
  });
}

Result<GameFilter> get_filter(const cli::Arguments& arguments, const Settings& settings) {
  return parse_game_filter(settings, [&](std::string_view key) { return arguments.value(key).value_or(""); }, "--");
}

cli::Command games_command() {
  return {.name = "games",
          .summary = "List the games of a database, by engine, outcome and ending.",
          .operands = "DB",
          .description = "All filters must match. Give an engine by its name, or by its place in the event, from 1.",
          .options = {kEngineFilter,
                      kOpponentFilter,
                      kSideFilter,
                      kOutcomeFilter,
                      kEndingFilter,
                      {"json", "", "write JSON"},
                      kOutputOption},
          .examples = {{"league games match.db --engine 1 --outcome loss", "List the first engine's losses."},
                       {"league games match.db --ending fault", "Find crashes, time losses and illegal moves."}},
          .run = list_games};
}

cli::Command report_command() {
  return {.name = "report",
          .summary = "Print the results and statistics of a database.",
          .operands = "DB",
          .description = "This also works while the event is being played.",
          .options = {{"json", "", "write JSON"},
                      {"html", "", "write a page that needs no server; give -o a folder to get all games"},
                      kOutputOption},
          .examples = {{"league report match.db", "Show the score, Elo and faults."},
                       {"league report league.db --html -o site", "Make pages to publish."}},
          .run = report_results};
}

cli::Command export_command() {
  return {.name = "export",
          .summary = "Write the games of a database as PGN.",
          .operands = "DB",
          .description =
              "Each move's comment has the mover's score, the depth and the time. The last comment says why the "
              "game ended.",
          .options = {{"notation", "NAME", "iccs (default), chinese, traditional, wxf, or san (the default in chess)"},
                      {"encoding", "NAME", "the encoding of the output (default: utf-8)"},
                      {"bare", "", "leave the scores out"},
                      kEngineFilter,
                      kOpponentFilter,
                      kSideFilter,
                      kOutcomeFilter,
                      kEndingFilter,
                      kOutputOption},
          .examples = {{"league export match.db --notation chinese -o games.pgn", "Write all games."},
                       {"league export match.db --engine 1 --outcome loss -o lost.pgn",
                        "Write the first engine's losses."}},
          .run = export_games};
}

cli::Command merge_command() {
  return {
      .name = "merge",
      .summary = "Join the shards of an event.",
      .operands = "DB...",
      .description = "If several shards have a game, the first one counts. `league resume` plays any that are missing.",
      .options = {{"output", "FILE", "the new database", 'o'}},
      .examples = {{"league merge part-*.db -o merged.db", "Join the runs of --shard."}},
      .run = merge_databases};
}

cli::Command serve_command() {
  return {.name = "serve",
          .summary = "Show a database on a page.",
          .operands = "DB",
          .description = "The page updates while another `league` adds games.",
          .options = {web::kPortOption, web::kListenOption},
          .examples = {{"league serve match.db --port 8080", "Step through the games."}},
          .run = serve_results};
}

}  // namespace chuhe::league
