// The commands that run and make test suites.

#include "common/cli/output_name.h"
#include "common/core/strings.h"
#include "common/text/name_key.h"
#include "league/cli/commands.h"
#include "league/eleeye/ini.h"
#include "league/eleeye/suites.h"

namespace chuhe::league {
namespace {

Result<SuiteJob> get_suite_job(cli::Arguments& arguments, const std::string& path) {
  if (IniFile::has_ini_extension(path) && arguments.has("engine"))
    return arguments.usage_error(tr("--engine does not go with an INI file"));
  if (IniFile::has_ini_extension(path)) return read_uccitest_ini(path);
  Result<Player> player = parse_player(words_of(arguments.value("engine").value_or("")));
  if (!player) return arguments.usage_error("--engine: " + player.error().message);
  if (!player->is_limited()) player->move_time = std::chrono::seconds(1);
  return SuiteJob{.path = path, .player = std::move(*player)};
}

Result<int> run_suite_command(cli::Arguments& arguments) {
  const GameKind game = cli::get_game(arguments);
  Result<SuiteJob> job = only_operand(arguments, tr("file")).and_then([&](const std::string& path) {
    return get_suite_job(arguments, path);
  });
  if (!job) return fail(job.error());
  job->output = arguments.value("output").value_or(job->output);
  for (const std::string& other : {job->path, job->output, arguments.operands().front()})
    if (is_same_file(other, arguments.value("log").value_or(""))) return fail("--log: it names {}", printable(other));
  const Result<> named = cli::check_output_name(arguments.value("output").value_or(""), {}).and_then([&] {
    return cli::check_text_output_name(arguments.value("log").value_or(""));
  });
  if (!named) return fail(named.error());
  const Result<std::unique_ptr<EngineLog>> engine_log =
      arguments.has("log") ? EngineLog::open(*arguments.value("log")) : nullptr;
  if (!engine_log) return fail("--log: {}", engine_log.error().message);
  return run_suite(*job, game, engine_log->get());
}

Result<MakeSuiteJob> get_make_suite_job(cli::Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands();
  Result<MakeSuiteJob> job =
      operands.size() == 1 && IniFile::has_ini_extension(operands[0])
          ? read_maketest_ini(operands[0])
          : cli::paths_or_stdin(operands).map([](const auto& paths) { return MakeSuiteJob{paths}; });
  if (!job) return job;
  job->output = arguments.value("output").value_or(job->output);
  job->skip_head = int(arguments.integer("skip-head", 0, 10'000).value_or(job->skip_head));
  job->skip_tail = int(arguments.integer("skip-tail", 0, 10'000).value_or(job->skip_tail));
  if (arguments.has("classic")) job->format = kEleeyeSuiteFormat;
  std::ranges::transform(arguments.values("by"), back_inserter(job->players), name_key);
  if (const std::optional<std::string> list = arguments.value("moves-of")) {
    job->results = {};
    for (const std::string_view name : split(*list, ',')) {
      if (const Result<int> result = parse_choice<int>(name, kSideResultNames, tr("a result")))
        job->results[*result] = true;
      else
        arguments.refuse("--moves-of: " + result.error().message);
    }
  }
  if (arguments.fault()) return fail(*arguments.fault());
  return job;
}

Result<int> run_make_suite_command(cli::Arguments& arguments) {
  const cli::BatchOptions options = cli::get_batch_options(arguments);
  const Result<MakeSuiteJob> job = get_make_suite_job(arguments);
  if (!job) return fail(job.error());
  return cli::check_output_name(arguments.value("output").value_or(""), {".epd", ".fen"}).and_then([&] {
    return make_suite(*job, options);
  });
}

}  // namespace

cli::Command suite_command() {
  return {
      .name = "suite",
      .summary = "Score an engine on test positions.",
      .operands = "FILE",
      .description =
          "FILE is an EPD file with bm, am or dm, an ElephantEye test file, or UCCITEST.INI. A mate within "
          "dm moves counts as solved, whatever its first move.",
      .options = {{"engine", "KEY=VALUE...", "the engine, with the keys of `league match` (default: chuhe, with st=1)"},
                  cli::kGameOption,
                  {"log", "FILE", "append the dialogue with the engine to this file"},
                  kOutputOption},
      .examples = {{"league suite mates.epd --engine cmd=chuhe nodes=100000", "Search 100,000 nodes in each position."},
                   {"league suite UCCITEST.INI", "Test as ElephantEye's tool does."}},
      .run = run_suite_command};
}

cli::Command make_suite_command() {
  return {.name = "make-suite",
          .summary = "Make test positions from games.",
          .operands = "PATH...",
          .description =
              "The move that was played is each position's answer. PATH is a record file, a folder, or "
              "ElephantEye's MAKETEST.INI.",
          .options = cli::with_batch_options(
              {{"moves-of", "LIST", "take only the moves of sides with these results: win, draw, loss, unknown"},
               {"by", "NAME", "take only the moves of players whose names start with NAME", 0, true},
               {"skip-head", "PLIES", "skip this many plies at the start of each game"},
               {"skip-tail", "PLIES", "skip this many plies at the end of each game"},
               {"classic", "", "write ElephantEye's test format instead of EPD"},
               kOutputOption}),
          .examples = {{"league make-suite games/ --moves-of win --skip-head 20 -o winners.epd",
                        "Collect the winners' moves."}},
          .run = run_make_suite_command};
}

}  // namespace chuhe::league
