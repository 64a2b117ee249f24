#include "league/fastchess/command.h"

#include <filesystem>

#include "common/cli/output.h"
#include "common/cli/output_name.h"
#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/core/version.h"
#include "league/cli/commands.h"
#include "league/cli/play_commands.h"
#include "league/fastchess/conventions.h"
#include "league/fastchess/flags.h"
#include "league/fastchess/reporter.h"

namespace chuhe::league::fastchess {
namespace {

/// The release whose flags and lines these are. OpenBench takes the first number that a runner prints for its version.
constexpr std::string_view kInterfaceVersion = "1.8.2";

constexpr std::string_view kFlagHelp = R"(When its first argument is a flag with one dash, league takes the command line
of fastchess and cutechess-cli, and prints their lines. The openings decide the
game. The options of `league match` may be added, such as --db and --serve.
  -engine KEY=VALUE...  -each KEY=VALUE...
      cmd name dir args tc st timemargin nodes depth restart option.NAME,
      and the keys of `league match`
  -rounds N  -games N  -repeat  -noswap  -reverse
  -tournament roundrobin|gauntlet  -variant standard|xiangqi|chess
  -concurrency N  -wait MS  -recover
  -openings file=FILE order=sequential|random plies=N start=N  -srand N
  -sprt elo0=X elo1=X alpha=X beta=X model=normalized|logistic
  -resign movecount=N score=N twosided=true
  -draw movenumber=N movecount=N score=N  -maxmoves N
  -pgnout file=FILE notation=NAME nodes=true seldepth=true match_line=REGEX
  -epdout file=FILE  -log file=FILE  -event TEXT  -site TEXT
  -output format=fastchess|cutechess  -ratinginterval N  -scoreinterval N)";

/// Refuses a file that would spoil another, or that cannot be written, before any engine is started.
Result<> check_game_files(const OutputOptions& output, const cli::Arguments& arguments) {
  std::vector<std::string> others;
  for (const std::string_view option : {"openings", "db", "log"})
    others.push_back(arguments.value(option).value_or(""));
  for (const std::string& path : {output.pgn.path, output.epd.path}) {
    if (path.empty()) continue;
    if (std::ranges::any_of(others, [&](const std::string& other) { return is_same_file(path, other); }))
      return fail("{}: it is named for two purposes", printable(path));
    if (Result<> named = cli::check_text_output_name(path); !named) return named;
    if (const Result<FileHandle> file = open_file(path, "abe"); !file) return fail(file.error());
    others.push_back(path);
  }
  return {};
}

Result<int> play_translated(std::span<const std::string> words, cli::Arguments& usage) {
  const Result<Translation> translation = translate_flags(words);
  if (!translation) return usage.usage_error(translation.error().message);
  Result<cli::Arguments> arguments =
      cli::parse_arguments(event_command(translation->format), join_list_options(translation->words));
  if (!arguments) return usage.usage_error(arguments.error().message);
  const Result<LineFilter> filter = make_line_filter(translation->output.line_patterns);
  if (!filter) return usage.usage_error(filter.error().message);
  for (const std::string& note : translation->notes) cli::print_message(note);

  const auto make_reporter = [&](Store& store, bool /*quiet*/) {
    return std::make_unique<Reporter>(store.settings(), translation->output, *filter);
  };
  return check_game_files(translation->output, *arguments).and_then([&] {
    return play_event(*arguments, translation->format,
                      {&kFastchessConventions, make_reporter, translation->database_stem});
  });
}

Result<int> print_interface_version(cli::Arguments& /*arguments*/) {
  return cli::write_output(
             "-", fmt::format("fastchess {} command line of league (Chuhe) {}\n", kInterfaceVersion, version()))
      .map([] { return kExitDone; });
}

bool is_named_fastchess() { return std::filesystem::path(program_path()).filename().string().starts_with("fastchess"); }

}  // namespace

cli::Command help_command() {
  return {
      .name = "fastchess",
      .summary = "Take the flags of fastchess and cutechess-cli; this word may be left out.",
      .operands = "-FLAG...",
      .description = kFlagHelp,
      .examples = {{"league -engine cmd=./new -engine cmd=./old -each tc=2+0.02 -rounds 5000 -repeat -concurrency 2 "
                    "-openings file=openings.txt order=random -sprt elo0=0 elo1=5 -pgnout file=sprt.pgn",
                    "Test a change by SPRT, in normalised Elo."}},
      .run = [](cli::Arguments& arguments) -> Result<int> {
        return arguments.usage_error(tr("give -engine for each of at least two engines"));
      }};
}

std::optional<int> run_if_meant(std::span<const std::string> words) {
  cli::Command command = help_command();
  // The language and the help are for `cli::run`, which would refuse all the rest.
  std::vector<std::string> flags;
  std::vector<std::string> standard;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool is_language = words[i].starts_with("--lang") || (i > 0 && words[i - 1] == "--lang");
    (is_language ? standard : flags).push_back(words[i]);
  }
  const bool names_command = !flags.empty() && flags[0] == command.name;
  if (names_command) flags.erase(flags.begin());
  if (flags.empty() || flags[0] == "-h") return std::nullopt;

  const auto has = [&](std::string_view flag) { return std::ranges::count(flags, flag) > 0; };
  if (flags[0] == "-version" || flags[0] == "-v" || (flags[0] == "--version" && is_named_fastchess()))
    command.run = print_interface_version;
  else if (!is_flag(flags[0]))
    return std::nullopt;
  else if (has("-help") || has("--help"))
    standard.emplace_back("--help");
  else
    command.run = [&](cli::Arguments& usage) { return play_translated(flags, usage); };
  return cli::run(command, "league fastchess", standard);
}

}  // namespace chuhe::league::fastchess
