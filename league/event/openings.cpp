#include "league/event/openings.h"

#include <set>

#include "common/cli/output.h"
#include "common/collection/database/game_database.h"
#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/record/reader.h"
#include "common/rules/judge.h"
#include "common/rules/names.h"
#include "league/text_input.h"

namespace chuhe::league {
namespace {

template <Game G>
Result<Opening> opening_of(const AnyRecord& any, const Settings& settings, std::optional<int> plies) {
  const auto* const record = std::get_if<Record<client::PlainGame<G>>>(&any);
  if (record == nullptr) return fail("it is not a game of {}; --game chooses", game_name<G>());
  const Result<Position<G>> start = Position<G>::from_setup(Setup<G>{record->start});
  if (!start) return fail(start.error());

  Opening opening;
  if (start->setup() != Position<G>::start().setup()) opening.fen = to_fen(*start);
  History<G> history(*start);
  const typename G::Rules rules = rules_of<G>(settings);
  Verdict<G> verdict = judge(history, rules);
  for (const auto move : record->tree.main_line()) {
    if (verdict.over() || history.plies() == plies) break;
    opening.moves.append(opening.moves.empty() ? "" : " ").append(move.name());
    history.push(move);
    verdict = judge(history, rules);
  }
  if (!verdict.over()) return opening;
  if (history.plies() == 0) return fail("the game is over after 0 plies: {}", describe(verdict));
  return fail("the game is over after {} plies: {}; --opening-plies cuts openings short", history.plies(),
              describe(verdict));
}

template <Game G>
Result<std::vector<Opening>> parse_openings(std::string bytes, const std::string& path, const Settings& settings,
                                            std::optional<int> plies) {
  std::vector<Opening> openings;
  std::optional<Error> error;
  ByteSource source(std::move(bytes));
  const ReadOptions options{.game = settings.game,
                            .game_per_line = true,
                            .promotion = std::same_as<G, Promotion>,
                            .read_database = collection::read_game_database};
  const auto read = read_records(source, path, options, [&](RecordEntry&& entry) {
    if (entry.record && !entry.has_errors()) {
      if (Result<Opening> opening = opening_of<G>(*entry.record, settings, plies))
        openings.push_back(std::move(*opening));
      else
        entry.faults = {{Severity::Error, entry.place, opening.error().message}};
    }
    for (const Fault& fault : entry.faults) {
      const std::string message = chuhe::describe(path, entry.index, fault);
      if (fault.severity == Severity::Warning) cli::print_message(message);
      if (fault.severity == Severity::Error && !error) error = {message};
    }
    return !error;
  });
  if (error) return fail(*error);
  if (!read) return fail("{}: {}", printable(path), read.error().message);
  return openings;
}

}  // namespace

Result<std::vector<Opening>> read_openings(const std::string& path, const Settings& settings,
                                           std::optional<int> plies) {
  Result<std::string> bytes = read_input(path, kLargestTextFile);
  if (!bytes) return fail(bytes.error());
  auto openings =
      with_variant(settings, [&]<Game G>() { return parse_openings<G>(std::move(*bytes), path, settings, plies); });
  if (openings && openings->empty()) return fail("{}: it holds no opening", printable(path));
  // Openings that become equal when they are cut would give the same games.
  std::set<std::pair<std::string, std::string>> seen;
  if (openings && plies)
    std::erase_if(*openings, [&](const Opening& opening) { return !seen.emplace(opening.fen, opening.moves).second; });
  return openings;
}

Result<GameKind> game_of_openings(const std::string& path) {
  GameKind game = GameKind::Xiangqi;
  const ReadOptions options{.game_per_line = true, .read_database = collection::read_game_database};
  const auto read = read_records(path, options, [&](RecordEntry&& entry) {
    if (entry.record && std::holds_alternative<Record<Chess>>(*entry.record)) game = GameKind::Chess;
    return false;
  });
  if (!read) return fail("{}: {}", printable(path), read.error().message);
  return game;
}

void shuffle(std::vector<Opening>& openings, std::uint64_t seed) {
  Random random(seed);
  for (std::size_t i = 0; i + 1 < openings.size(); ++i)
    std::swap(openings[i], openings[i + random.below(openings.size() - i)]);
}

template <Game G>
Result<History<G>> history_of(const Opening& opening) {
  const Result<Position<G>> start = opening.fen.empty() ? Position<G>::start() : parse_position<G>(opening.fen);
  return start.and_then([&](const Position<G>& pos) { return play_moves(pos, split_words(opening.moves)); });
}

template Result<History<Xiangqi>> history_of(const Opening&);
template Result<History<Chess>> history_of(const Opening&);
template Result<History<Promotion>> history_of(const Opening&);

}  // namespace chuhe::league
