#include "league/eleeye/settings.h"

#include <filesystem>

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/notation/fen_line.h"
#include "common/rules/judge.h"
#include "common/system/paths.h"
#include "league/eleeye/conventions.h"
#include "league/eleeye/ini.h"
#include "league/event/openings.h"
#include "league/text_input.h"

namespace chuhe::league {
namespace {

constexpr std::size_t kMostTeams = 32;
constexpr std::string_view kUploadKeys[] = {"Host",      "Path",      "Password",  "Port",         "Extension",
                                            "Counter",   "Header",    "Footer",    "Refresh",      "Interval",
                                            "ProxyHost", "ProxyPort", "ProxyUser", "ProxyPassword"};

/// An abbreviation becomes part of file names.
std::string abbreviation_of(std::string_view field) {
  return printable(fit_for_file_name(std::string(prefix_that_fits(field, 3, Encoding::Gbk))));
}

Result<Player> parse_team(const IniFile& file, std::string_view value) {
  std::vector<std::string_view> fields = split(value, ',');
  if (fields.size() < 5) return fail("it needs abbreviation,name,Elo,K,engine file");
  fields.resize(8);
  for (std::string_view& field : fields) field = trim(field);
  if (fields[0].empty()) return fail("the abbreviation is empty");
  Player team{.raw_limit = printable(fields[7]),
              .restarts = true,
              .abbreviation = abbreviation_of(fields[0]),
              .elo = leading_number(fields[2], 0, 9999),
              .k_factor = leading_number(fields[3], 0, 99),
              .url = printable(fields[6])};
  team.engine.name = printable(fields[1]);
  team.engine.protocol = protocol::Protocol::Ucci;
  const Result<std::string> program = find_program(file.resolve(fields[4]));
  if (!program) return fail(program.error());
  team.engine.launch = {
      .program = *program, .folder = path_text(std::filesystem::path(*program).parent_path()), .niceness = 19};
  if (fields[5].empty()) return team;
  return read_text(file.resolve(fields[5])).map([&](const std::string& text) {
    for (const std::string_view line : split(text, '\n'))
      if (!trim(line).empty()) team.engine.raw_lines.emplace_back(trim(line));
    return team;
  });
}

Result<> read_teams(const IniFile& file, const TimeControl& clock, Settings& settings) {
  for (const IniFile::Entry& entry : file.all("Team")) {
    Result<Player> team = parse_team(file, entry.value);
    if (!team) return fail("{}: Team: {}", file.place_of(entry), team.error().message);
    if (std::ranges::count(settings.players, team->abbreviation, &Player::abbreviation) > 0)
      return fail("{}: Team: an earlier one is {} too, so their games would have the same file names",
                  file.place_of(entry), in_quotes(team->abbreviation));
    if (settings.players.size() == kMostTeams) return fail("{}: more than {} teams", file.place_of(entry), kMostTeams);
    team->clock = clock;
    settings.players.push_back(std::move(*team));
  }
  return {};
}

/// The k-th position starts every game of cycle k.
template <Game G>
Result<> read_positions(const IniFile& file, Settings& settings) {
  settings.openings.assign(settings.games / 2, {});
  const std::vector<IniFile::Entry> entries = file.all("Position");
  for (std::size_t cycle = 0; cycle < std::min(entries.size(), settings.openings.size()); ++cycle) {
    const auto pos = parse_position<G>(split_off_fen(entries[cycle].value).first);
    if (!pos) return fail("{}: Position: {}", file.place_of(entries[cycle]), pos.error().message);
    if (const auto verdict = judge(History<G>(*pos), rules_of<G>(settings)); verdict.over())
      return fail("{}: Position: the game is over: {}", file.place_of(entries[cycle]), describe(verdict));
    if (pos->setup() != Position<G>::start().setup()) settings.openings[cycle].fen = to_fen(*pos);
  }
  return {};
}

}  // namespace

Result<LeagueIni> read_league_ini(const std::string& path) {
  const Result<IniFile> file = IniFile::read(path);
  if (!file) return fail(file.error());
  if (file->all("Team").size() < 2) return fail("{}: a league needs at least two lines Team=", printable(path));
  if (file->all("InitialTime").empty()) return fail("{}: InitialTime= is missing", printable(path));

  LeagueIni league{{.promotion = file->is_on("Promotion"),
                    .format = Format::RoundRobin,
                    .games = 2 * file->number("Roundrobins", 1, 36, 1),
                    .rules = {.set = xiangqi::RuleSet::Eleeye},
                    .margin = milliseconds(file->number("StoppingTime", 0, 500, 0)),
                    .concurrency = file->number("Processors", 1, 32, 1),
                    .event = printable(file->text("Event")),
                    .site = printable(file->text("Site")),
                    .conventions = &kEleeyeConventions}};
  const milliseconds second(file->number("StandardCpuTime", 100, 10'000, 1000));
  const TimeControl clock{.base = file->number("InitialTime", 1, 500, 1) * 60 * second,
                          .increment = file->number("IncrementalTime", 0, 500, 0) * second};
  // The old tool ships a file with `Teams`, and never read it.
  std::vector<std::string_view> keys = split_words(
      "Event Site Processors Roundrobins InitialTime IncrementalTime "
      "StoppingTime StandardCpuTime Promotion Position Team Teams");
  keys.insert(keys.end(), std::begin(kUploadKeys), std::end(kUploadKeys));
  league.notices = file->notes(keys);
  if (std::ranges::any_of(kUploadKeys, [&](std::string_view key) { return !file->text(key).empty(); }))
    league.notices.push_back(
        tr("{}: note: the upload keys are not used; --serve shows a live page, and `league report --html` writes pages",
           printable(path)));
  return read_teams(*file, clock, league.settings)
      .and_then([&] {
        return (league.settings.promotion ? read_positions<Promotion> : read_positions<Xiangqi>)(*file,
                                                                                                 league.settings);
      })
      .map([&] { return std::move(league); });
}

}  // namespace chuhe::league
