#include "xqftools/commands.h"

#include <algorithm>

#include "xqftools/convert.h"
#include "xqftools/puzzles/commands.h"
#include "xqftools/search/commands.h"

namespace chuhe::xqftools {
namespace {

cli::Command alias(std::string_view name, std::string_view summary, cli::Example example, ConvertDefaults defaults) {
  cli::Command command = convert_command();
  command.name = name;
  command.summary = summary;
  command.operands = "PATH... | INPUT OUTPUT";
  command.description =
      "This is 'xqftools convert' under the name of one of ElephantEye's tools, so it reads every format. The "
      "second of two paths is the output if it does not exist yet, or if only it has the output format's extension.";
  command.examples = {example};
  defaults.output_operand = true;
  command.run = [defaults](cli::Arguments& arguments) { return convert(arguments, defaults); };
  return command;
}

}  // namespace

cli::Program program() {
  std::vector<cli::Command> commands = {convert_command(), check_command(),    show_command(),
                                        judge_command(),   annotate_command(), codec_command()};
  for (const auto& more : {search_commands(convert_command()), puzzle_commands()})
    commands.insert(commands.end(), more.begin(), more.end());
  return {
      .name = "xqftools",
      .summary = "Convert, check, search, explore, judge and annotate Xiangqi and chess records.",
      .description =
          "Reads PGN, WXF, XQF, CBR, CBL, CBF, DhtmlXQ, MXQ, CHE, CHN and CCM, whatever the file's name or encoding. "
          "The exit status is 0 if all was done, 1 if some input was rejected, and 2 if nothing could be done.",
      .commands = std::move(commands)};
}

std::vector<cli::Command> aliases() {
  return {alias("xqf2pgn", "Convert XQStudio's records to PGN.",
                {"xqf2pgn game.xqf game.pgn", "Convert a game with its variations."}, {}),
          alias("pgn2xqf", "Convert PGN to XQStudio's records.",
                {"pgn2xqf game.pgn game.xqf", "Convert a game with its variations."}, {.format = OutputFormat::Xqf}),
          alias("mxq2pgn", "Convert MoveSky's records to PGN.", {"mxq2pgn game.mxq game.pgn", "Convert a game."}, {}),
          alias("che2pgn", "Convert QQ's records to PGN.", {"che2pgn game.che game.pgn", "Convert a game."}, {}),
          alias("chn2pgn", "Convert Ourgame's records to PGN.", {"chn2pgn game.chn game.pgn", "Convert a game."}, {}),
          alias("ccm2pgn", "Convert China Game Center's and 17pk's records to PGN.",
                {"ccm2pgn game.ccm game.pgn", "Convert a game."}, {}),
          alias("addecco", "Add the tags ECCO, Opening and Variation to PGN.",
                {"addecco --in-place games/", "Tag every PGN file below a folder."},
                {.ecco = true, .keep_notation = true})};
}

bool is_alias(std::string_view name) { return std::ranges::count(aliases(), name, &cli::Command::name) > 0; }

int run(std::string_view name, std::span<const std::string> words) {
  for (const cli::Command& command : aliases())
    if (command.name == name) return cli::run(command, command.name, words);
  return cli::run(program(), words);
}

}  // namespace chuhe::xqftools
