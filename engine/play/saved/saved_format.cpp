#include "engine/play/saved/saved_format.h"

#include "common/record/formats/json.h"
#include "engine/play/library/bundle.h"
#include "engine/play/library/json_members.h"

namespace chuhe::web_play {
namespace {

/// No clock shows more, whatever increments it has had.
constexpr std::int64_t kMostMilliseconds = milliseconds(kLongestTime).count() * review::kMaxPlies;

Result<> check_version(const json::value& object) {
  const std::int64_t version = number_of(member_of(object, "version"));
  if (version == 0) return fail("it is damaged");
  if (version > kSavedGamesVersion) return fail("it was saved by a newer Chuhe, in version {} of the format", version);
  return {};
}

json::object match_json(const Match& match) {
  const MatchSettings& settings = match.settings;
  json::array clocks;
  if (match.has_clock())
    for (const ByColor<milliseconds>& times : match.clock.times())
      clocks.push_back(json::array{times[Color::White].count(), times[Color::Black].count()});
  return {{"version", kSavedGamesVersion},
          {"began", match.began},
          {"human", settings.human ? json::value(int(*settings.human)) : nullptr},
          {"level", settings.level},
          {"lively", settings.risky_style},
          {"time", settings.time.count()},
          {"increment", settings.increment.count()},
          {"plies", match.plies},
          {"ending", kMatchEndNames[int(match.ending)]},
          {"clocks", std::move(clocks)}};
}

/// A match that does not fit its record is dropped, and the record opens as a study.
template <Game G>
std::optional<Match> match_from_json(const json::value& value, const Record<G>& record) {
  const auto number = [&](std::string_view name, std::int64_t most) { return number_of(member_of(value, name), most); };
  const Result<History<G>> game = review::main_history(record);
  const int plies = int(number("plies", review::kMaxPlies));
  const auto* ending = std::ranges::find(kMatchEndNames, text_of(member_of(value, "ending")));
  if (!game || plies > game->plies() || game->plies() > review::kMaxPlies || ending == std::end(kMatchEndNames))
    return std::nullopt;
  const bool is_running = ending->empty();
  if (is_running != (record.result == Outcome::Ongoing)) return std::nullopt;
  if (is_running &&
      (game->current().count_legal_moves() == 0 || record.tree.move_count() != std::size_t(game->plies())))
    return std::nullopt;

  const std::int64_t longest = milliseconds(kLongestTime).count();
  const MatchSettings settings{
      member_of(value, "human").is_null() ? std::nullopt : std::optional(Color(number("human", 1))),
      int(number("level", kTopLevel)), is_true(member_of(value, "lively")), milliseconds(number("time", longest)),
      milliseconds(number("increment", longest))};
  Match match(settings, game->plies() - plies, game->current().side_to_move());
  match.plies = plies;
  match.ending = MatchEnd(ending - std::begin(kMatchEndNames));
  match.began = number_of(member_of(value, "began"));
  std::vector<ByColor<milliseconds>> times(plies + 1);
  for (int ply = 0; ply <= plies; ++ply)
    for (const Color side : kColors)
      times[ply][side] = milliseconds(
          number_of(element_of(element_of(member_of(value, "clocks"), ply), int(side)), kMostMilliseconds));
  match.clock = GameClock(settings, std::move(times));
  return match;
}

}  // namespace

std::string write_index(const EntryIndex& index) {
  json::object place{{"chapter", index.place.chapter}, {"node", index.place.node}};
  if (index.place.clock) place["clock"] = json::array{index.place.clock->first.count(), index.place.clock->second};
  return json::serialize(json::object{{"version", kSavedGamesVersion},
                                      {"revision", index.revision},
                                      {"changed", index.changed},
                                      {"name", index.name},
                                      {"chapters", index.chapters},
                                      {"fileChapters", index.file_chapters},
                                      {"written", json::array(index.written.begin(), index.written.end())},
                                      {"place", std::move(place)},
                                      {"listed", to_json(index.listed)},
                                      {"chess", index.is_chess},
                                      {"unfinished", index.is_unfinished}}) +
         '\n';
}

Result<EntryIndex> read_index(std::string_view bytes) {
  const json::value value = parse_json(bytes);
  if (const Result<> known = check_version(value); !known) return fail(known.error());
  const auto chapter = [](const json::value& number) { return std::size_t(number_of(number, 2 * kMaxGames)); };
  const json::value& place = member_of(value, "place");
  EntryIndex index{
      .revision = number_of(member_of(value, "revision")),
      .changed = number_of(member_of(value, "changed")),
      .name = text_of(member_of(value, "name")),
      .chapters = chapter(member_of(value, "chapters")),
      .file_chapters = chapter(member_of(value, "fileChapters")),
      .place = {chapter(member_of(place, "chapter")), int(number_of(member_of(place, "node"), kMaxTreeMoves))},
      .listed = listed_game_from_json(member_of(value, "listed")),
      .is_chess = is_true(member_of(value, "chess")),
      .is_unfinished = is_true(member_of(value, "unfinished"))};
  for (const json::value& number : array_of(member_of(value, "written"))) index.written.push_back(chapter(number));
  if (const json::value& clock = member_of(place, "clock"); !clock.is_null())
    index.place.clock.emplace(number_of(element_of(clock, 0), kMostMilliseconds),
                              int(number_of(element_of(clock, 1), review::kMaxPlies)));
  if (index.file_chapters == 0 && index.written.empty()) return fail("it is damaged");
  return index;
}

template <Game G>
std::string write_game_state(const GameState<G>& game) {
  std::string line = write_json(game.cursor.record(), {});
  if (game.match) line.insert(line.rfind('}'), R"(,"board":)" + json::serialize(match_json(*game.match)));
  return line;
}

Result<AnyGameState> read_game_state(std::string_view bytes) {
  const json::value value = parse_json(bytes);
  if (!value.is_object()) return fail("it is damaged");
  const json::value& board = member_of(value, "board");
  if (const Result<> known = board.is_null() ? Result<>() : check_version(board); !known) return fail(known.error());
  return read_json_record(value.get_object()).map([&](AnyRecord record) {
    AnyGameState any = state_of(std::move(record));
    if (!board.is_null())
      std::visit([&](auto& game) { game.match = match_from_json(board, game.cursor.record()); }, any);
    return any;
  });
}

template std::string write_game_state(const GameState<Xiangqi>&);
template std::string write_game_state(const GameState<Chess>&);

}  // namespace chuhe::web_play
