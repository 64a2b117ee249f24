#include "league/cli/event_options.h"

#include "common/cli/output.h"
#include "common/core/strings.h"
#include "league/cli/commands.h"
#include "league/event/openings.h"
#include "league/event/schedule.h"

namespace chuhe::league {
namespace {

/// This many are stored even if fewer are needed, so that the event can be lengthened.
constexpr std::int64_t kOpeningsKept = 10'000;

constexpr cli::Option kSettingOptions[] = {
    cli::kGameOption,
    {"games", "N", "the number of games between each two engines (default: 2, or with --sprt as many as it needs)"},
    {"sprt", "KEY=VALUE...",
     "stop when an SPRT accepts H0 or H1; the defaults are elo0=0 elo1=10 alpha=0.05 beta=0.05 model=logistic; "
     "model=normalized takes the bounds in nElo"},
    {"repeat", "on|off", "whether the two games of a pair have the same opening (default: on)"},
    {"swap", "on|off", "whether the engines swap colours within a pair (default: on)"},
    {"reverse", "on|off", "whether the second engine moves first in the first game (default: off)"},
    {"seed", "N", "the seed for the order of the openings (default: 1)"},
    {"rules", "RULES", "the Xiangqi rules: asian (default), computer or eleeye"},
    {"promotion", "on|off", "play the variant in which advisors and elephants may become soldiers (default: off)"},
    {"move-limit", "PLIES", "draw after this many plies without a capture (default: as the rules say)"},
    {"resign", "KEY=VALUE...",
     "adjudicate a win when both engines agree; the defaults are score=1000 moves=4 after=0 twosided=true"},
    {"draw", "KEY=VALUE...", "adjudicate a draw when both engines agree; the defaults are score=15 moves=10 after=40"},
    {"max-plies", "N", "adjudicate a draw after this many plies"},
    {"resignations", "on|off", "whether an engine may resign (default: on)"},
    {"draw-offers", "on|off", "whether engines may agree to a draw (default: on)"},
    {"margin", "MS", "how long a move may overrun its time (default: 50)"},
    {"shard", "K/N", "play only the Kth of N parts; `league merge` joins them"},
    {"event", "TEXT", "the name of the event"},
    {"site", "TEXT", "the place of the event"},
};

}  // namespace

std::vector<cli::Option> event_options() {
  std::vector<cli::Option> options{
      {"engine", "KEY=VALUE...", "an engine; repeat the option for each one", 0, true},
      {"each", "KEY=VALUE...", "keys for all engines; an engine's own keys override them", 0, true},
      {"db", "FILE", "the new database (default: named after the time)"},
      {"openings", "FILE", "a file of move lists, FENs, EPD or games; each opening is played with both colours"},
      {"opening-plies", "N", "use only the first N plies of each opening", 0, false, "plies"},
      {"order", "ORDER", "the order of the openings: random (default) or file"},
      {"opening-start", "N", "begin with the Nth opening of that order (default: 1)"}};
  options.insert(options.end(), std::begin(kSettingOptions), std::end(kSettingOptions));
  return options;
}

Settings get_settings(cli::Arguments& arguments, Format format) {
  Settings settings{.format = format};
  if (arguments.has("sprt")) settings.games = 1'000'000;
  for (const cli::Option& option : kSettingOptions) {
    std::optional<std::string> value = arguments.value(option.name);
    if (!value) continue;
    std::ranges::replace(*value, '\0', ' ');
    if (const Result<> set = apply_setting(settings, {std::string(option.name), *value}); !set)
      arguments.refuse(fmt::format("--{}: {}", option.name, set.error().message));
  }
  settings.concurrency = int(arguments.integer("concurrency", 1, kMostConcurrency).value_or(1));
  if (settings.game == GameKind::Chess && arguments.has("rules")) arguments.refuse(tr("--rules is for Xiangqi"));

  std::vector<std::string> shared;
  for (const std::string& value : arguments.values("each")) std::ranges::move(words_of(value), back_inserter(shared));
  if (const Result<Player> each = parse_player(shared); !each) arguments.refuse("--each: " + each.error().message);
  for (const std::string& value : arguments.values("engine")) {
    std::vector<std::string> words = shared;
    std::ranges::move(words_of(value), back_inserter(words));
    const Result<Player> player = parse_player(words);
    settings.players.push_back(player.value_or(Player()));
    if (!player) arguments.refuse(tr("engine {}: {}", settings.players.size(), player.error().message));
  }
  return settings;
}

Result<> choose_openings(Settings& settings, cli::Arguments& arguments) {
  const std::optional<std::int64_t> plies = arguments.integer("opening-plies", 0, 10'000);
  const std::int64_t start = arguments.integer("opening-start", 1, INT64_MAX).value_or(1);
  const std::string order = arguments.value("order").value_or("random");
  if (order != "random" && order != "file") arguments.refuse(tr("--order: {} is not random or file", in_quotes(order)));
  if (plies && !arguments.has("openings")) arguments.refuse(tr("--opening-plies needs --openings"));
  if (arguments.fault()) return fail(*arguments.fault());
  const std::int64_t needed = Schedule(settings).openings_needed();
  if (const std::optional<std::string> path = arguments.value("openings")) {
    Result<std::vector<Opening>> openings =
        pick_openings(*path, settings, {plies, order == "random", start, std::max(needed, kOpeningsKept)});
    if (!openings) return fail(openings.error());
    settings.openings = std::move(*openings);
  }
  if (needed > std::ssize(settings.openings) && std::ranges::none_of(settings.players, &Player::is_timed))
    cli::print_message(tr("warning: without a clock, games after the first {} may repeat; give more --openings",
                          (settings.repeats_openings ? 2 : 1) * settings.openings.size()));
  return {};
}

}  // namespace chuhe::league
