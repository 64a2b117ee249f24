// The commands that look at one engine.

#include "common/cli/output.h"
#include "common/client/detect.h"
#include "common/core/strings.h"
#include "common/system/interrupt.h"
#include "league/cli/commands.h"
#include "league/game/engine_log.h"
#include "league/text_input.h"

namespace chuhe::league {
namespace {

Result<client::EngineSettings> get_engine(cli::Arguments& arguments) {
  if (arguments.operands().empty()) arguments.refuse(tr("name the engine's command"));
  Result<client::EngineSettings> engine = client::parse_engine(arguments.operands());
  if (!engine) arguments.refuse(engine.error().message);
  if (arguments.fault()) return fail(*arguments.fault());
  return engine;
}

Result<int> probe_engine(cli::Arguments& arguments) {
  const GameKind game = cli::get_game(arguments);
  const Result<client::EngineSettings> given = get_engine(arguments);
  if (!given) return fail(given.error());
  const Interrupt interrupt;
  ProcessOptions process_options{.interrupt = interrupt.flag()};
  if (arguments.has("verbose"))
    process_options.log = [origin = now()](Channel channel, std::string_view line, TimePoint time) {
      const std::string text = log_line(origin, time, "", channel, line);
      cli::print_message(text.substr(0, text.size() - 1));
    };
  const Result<client::EngineSettings> found = with_game(
      game, [&]<Game G>() { return client::detect<G>(*given, client::Detection::Thorough, process_options); });
  if (interrupt.signal() != 0) return interrupt.exit_status(kExitDone);
  if (!found) return fail("{}: {}", printable(given->launch.program), found.error().message);
  std::string entry = "--engine";
  for (const std::string& word : to_words(*found)) entry += ' ' + client::shell_quoted(word);
  return cli::write_output("-", entry + '\n').map([] { return kExitDone; });
}

Result<int> talk_to_engine(cli::Arguments& arguments) {
  const auto seconds = arguments.decimal("wait", 0, 86'400);
  const milliseconds timeout(int(seconds.value_or(1) * 1000));
  const Result<client::EngineSettings> engine = get_engine(arguments);
  if (!engine) return fail(engine.error());
  const Interrupt interrupt;
  const TimePoint origin = now();
  TimePoint last_line = origin;
  Result<> shown;
  const auto show = [&](Channel channel, std::string_view line, TimePoint time) {
    last_line = time;
    if (shown) shown = cli::write_output("-", log_line(origin, time, "", channel, line));
  };
  Result<Process> process = Process::start(engine->launch, {show, nullptr, interrupt.flag()});
  if (!process) return fail(process.error());
  for (StandardInput input; shown && (!input.has_ended() || now() < last_line + timeout);) {
    for (const std::string& line : input.take_lines()) process->send(line);
    if (const auto line = process->read_line(now() + milliseconds(5)); !line) {
      if (interrupt.signal() == 0) cli::print_message(tr("It {}.", line.error().message));
      return interrupt.exit_status(kExitDone);
    }
  }
  process->finish(now() + milliseconds(300));
  return shown.map([] { return kExitDone; });
}

}  // namespace

cli::Command probe_command() {
  return {.name = "probe",
          .summary = "Detect an engine's protocol and settings.",
          .operands = "CMD [KEY=VALUE...]",
          .description =
              "Tries the protocols, rank numbers, piece letters and clock units, and prints an --engine "
              "entry that is ready for a match.",
          .options = {cli::kGameOption, {"verbose", "", "show the dialogue", 'v'}},
          .examples = {{"league probe fairy-stockfish", "Probe an engine in the first protocol that it answers."},
                       {"league probe sjaakii proto=xboard", "Probe it in XBoard only."}},
          .run = probe_engine};
}

cli::Command talk_command() {
  return {
      .name = "talk",
      .summary = "Send commands to an engine, and show its answers with time stamps.",
      .operands = "CMD [KEY=VALUE...]",
      .description =
          "Sends the standard input as it is. Lines to the engine are marked >, its answers <, and its "
          "standard error !.",
      .options = {{"wait", "SECONDS", "after the input ends, stop once the engine is silent this long (default: 1)"}},
      .examples = {{"league talk ./new", "Type commands to the engine."},
                   {R"(printf 'ucci\nisready\n' | league talk ./new)", "Send commands from a script."}},
      .run = talk_to_engine};
}

}  // namespace chuhe::league
