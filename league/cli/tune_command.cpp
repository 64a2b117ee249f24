// The command that tunes an engine's options by SPSA.

#include <cmath>

#include "common/cli/output.h"
#include "common/cli/table.h"
#include "common/client/options.h"
#include "common/core/checksum.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/system/interrupt.h"
#include "league/cli/commands.h"
#include "league/cli/event_options.h"
#include "league/event/engine_check.h"
#include "league/tune/tuning_queue.h"

namespace chuhe::league {
namespace {

constexpr std::int64_t kLargestTunedValue = 1'000'000'000;

/// Reads `NAME`, `PREFIX*` or `NAME=START,LEAST,MOST`.
Result<> add_tuned_options(std::vector<TunedOption>& options, std::span<const protocol::OptionDeclaration> declared,
                           std::span<const protocol::SetOption> given, std::string_view text) {
  const std::string_view name = text.substr(0, text.find('='));
  const protocol::OptionDeclaration* const named = client::find_option(declared, name);
  bool found = false;
  for (const protocol::OptionDeclaration& known : declared) {
    const bool fits =
        name.ends_with('*') && to_lower(known.name).starts_with(to_lower(name.substr(0, name.size() - 1)));
    if (known.type != protocol::OptionDeclaration::Type::Spin || !(fits || &known == named)) continue;
    found = true;
    const std::int64_t least = std::max(known.min, -kLargestTunedValue);
    const std::int64_t most = std::min(known.max, kLargestTunedValue);
    std::string start = known.default_value;
    for (const protocol::SetOption& option : given)
      if (client::find_option(declared, option.name) == &known) start = option.value;
    const std::string usual = fmt::format("{},{},{}", start, least, most);
    std::vector<std::int64_t> numbers;
    for (const std::string_view field : split(name == text ? usual : text.substr(name.size() + 1), ',')) {
      const Result<std::int64_t> number = parse_integer(trim(field), least, most);
      if (!number) return fail("{}: {}", in_quotes(known.name), number.error().message);
      numbers.push_back(*number);
    }
    if (numbers.size() != 3 || numbers[0] < numbers[1] || numbers[0] > numbers[2] || numbers[1] == numbers[2])
      return fail("{}: give START,LEAST,MOST, with the start inside a range", in_quotes(known.name));
    std::erase_if(options, [&](const TunedOption& earlier) { return earlier.name == known.name; });
    options.push_back({known.name, numbers[0], numbers[1], numbers[2], double(numbers[0])});
  }
  if (!found) return fail("the engine has no numeric option {}; `league probe -v` shows its options", in_quotes(name));
  return {};
}

/// All that must stay the same when a run is resumed, as lines of `KEY=VALUE`.
std::string tuning_recipe(const Settings& settings, const SpsaPlan& plan, std::span<const TunedOption> options) {
  std::string recipe = fmt::format("step={}\nrate={}\n", plan.step, plan.rate);
  for (const auto& [key, value] : to_list(settings))
    if (key != "concurrency") recipe += fmt::format("{}={}\n", key, value);
  for (const std::string& word : to_words(settings.players[0]))
    if (const std::string_view key = client::key_of(word); key != "cmd" && key != "dir") recipe += word + '\n';
  for (const TunedOption& option : options)
    recipe += fmt::format("{}={},{},{}\n", option.name, option.start, option.least, option.most);
  std::string openings;
  for (const Opening& opening : settings.openings) openings += opening.fen + opening.moves + '\n';
  return recipe + fmt::format("openings={:08x}\n", crc32(openings));
}

Result<> play_tuning_games(Settings settings, const SpsaPlan& plan, TuningStore& store, const Interrupt& interrupt) {
  settings.games = 2 * plan.pairs;  // an odd number of games is rounded up
  TuningQueue queue(settings, plan, store);
  return drive_games(settings, queue, interrupt, {.concurrency = settings.concurrency});
}

std::string tuning_report(TuningStore& store, const SpsaPlan& plan) {
  std::vector<cli::TextRow> rows{{tr("Option"), std::string(translate(msg_in("value of an option", "Start"))),
                                  tr("Tuned"), tr("Move, of its range")}};
  for (const TunedOption& option : store.options())
    rows.push_back(
        {printable(option.name), std::to_string(option.start), std::to_string(std::llround(option.value)),
         fmt::format("{:+.1f} %", 100 * (option.value - double(option.start)) / double(option.most - option.least))});
  return tr("{} of {} games", 2 * store.pairs_played(), 2 * plan.pairs) + "\n\n" + cli::to_table(rows, "l");
}

template <Game G>
Result<int> tune(Settings& settings, const SpsaPlan& plan, const cli::Arguments& arguments) {
  const Interrupt interrupt;
  const ProcessOptions process_options{.interrupt = interrupt.flag()};
  Player& player = settings.players[0];
  std::vector<TunedOption> options;
  const Result<> checked = check_player<client::PlainGame<G>>(player, settings.openings, process_options).and_then([&] {
    const auto engine = client::Engine<G>::start(player.engine, process_options);
    Result<> added = engine ? Result<>() : fail("{}", engine.error().message);
    for (const std::string& text : arguments.values("vary"))
      if (added) added = add_tuned_options(options, engine->info().options, player.engine.options, text);
    return added;
  });
  if (interrupt.signal() != 0) return interrupt.exit_status(kExitDone);
  if (!checked) return fail("{}: {}", printable(player.engine.launch.program), checked.error().message);
  const std::string recipe = tuning_recipe(settings, plan, options);
  measure_scale_for_adjudication(player, settings, process_options);
  settings.players[1] = player;

  auto store = TuningStore::open(*arguments.value("db"), recipe, options, plan.pairs);
  if (!store) return fail(store.error());
  if (store->engine_has_changed()) cli::print_message(tr("warning: the engine has changed since this run began"));
  const Result<> played = play_tuning_games(settings, plan, *store, interrupt);
  if (!played || interrupt.signal() != 0) cli::print_message(tr("Stopped. Run the same command again to continue."));
  return played.and_then([&] { return cli::write_output("-", tuning_report(*store, plan)); }).map([&] {
    return interrupt.exit_status(kExitDone);
  });
}

Result<int> run_tune(cli::Arguments& arguments) {
  for (const std::string_view name : {"vary", "games", "db"})
    if (!arguments.has(name)) arguments.refuse(tr("give --{}", name));
  if (const Result<> named = check_database_name(arguments.value("db").value_or("")); !named)
    arguments.refuse(named.error().message);
  Settings settings = get_settings(arguments, Format::Match);
  if (settings.players.size() != 1) return arguments.usage_error(tr("give one --engine, which plays against itself"));
  settings.players.push_back(settings.players[0]);
  settings.players[1].engine.name.clear();
  if (const Result<> valid = validate(settings); !valid) arguments.refuse(valid.error().message);
  SpsaPlan plan{.pairs = (settings.games + 1) / 2, .seed = settings.seed};
  plan.step = arguments.decimal("step", 0.001, 0.5).value_or(plan.step);
  // A short run needs large steps to get anywhere. A long one can take small steps, which average the noise out.
  plan.rate = arguments.decimal("rate", 1e-6, 1).value_or(std::min(0.05, 20.0 / double(plan.pairs)));
  return choose_openings(settings, arguments).and_then([&] {
    return with_variant(settings, [&]<Game G>() { return tune<G>(settings, plan, arguments); });
  });
}

}  // namespace

cli::Command tune_command() {
  std::vector<cli::Option> options = event_options();
  constexpr std::string_view kOfEventsOnly[] = {"each", "db",      "games", "sprt",  "repeat",
                                                "swap", "reverse", "shard", "event", "site"};
  std::erase_if(options, [&](const cli::Option& option) { return std::ranges::count(kOfEventsOnly, option.name) > 0; });
  options.insert(
      options.begin() + 1,
      {{"vary", "OPTION", "an option to tune: NAME, PREFIX* or NAME=START,LEAST,MOST", 0, true},
       {"games", "N", "the total number of games; thousands are needed"},
       {"db", "FILE", "the run's database; repeat the command to continue it"},
       {"step", "SHARE", "the size of a perturbation, as a share of the option's range (default: 0.1)"},
       {"rate", "SHARE",
        "how far a won game moves a value, as a share of the perturbation (default: 40 / games, at most 0.05)"},
       {"concurrency", "N", "play this many games at once", 'j'}});
  return {
      .name = "tune",
      .summary = "Tune an engine's numeric options by SPSA.",
      .description =
          "The engine plays pairs of games against itself, with its options perturbed in opposite directions. After "
          "each pair the values move towards the winner's. --engine takes the keys of `league match`. Confirm the "
          "result with a match.",
      .options = options,
      .examples = {{"league tune --engine cmd=chuhe tc=2+0.02 --vary \"Move Overhead=30,0,200\" --games 5000 "
                    "--openings openings.txt --db tuning.db",
                    "Tune one option between 0 and 200, starting at 30."}},
      .run = run_tune};
}

}  // namespace chuhe::league
