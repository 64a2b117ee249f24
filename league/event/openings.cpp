#include "league/event/openings.h"

#include <numeric>
#include <set>

#include "common/cli/output.h"
#include "common/collection/database/game_database.h"
#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/notation/fen_line.h"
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
                                            std::optional<int> plies, bool allows_warnings = true) {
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
      const bool is_warning = fault.severity == Severity::Warning;
      if (is_warning && allows_warnings) cli::print_message(message);
      if ((fault.severity == Severity::Error || (is_warning && !allows_warnings)) && !error) error = {message};
    }
    return !error;
  });
  if (error) return fail(*error);
  if (!read) return fail("{}: {}", printable(path), read.error().message);
  return openings;
}

Result<std::vector<Opening>> parse_all_openings(std::string bytes, const std::string& path, const Settings& settings,
                                                std::optional<int> plies) {
  auto openings =
      with_variant(settings, [&]<Game G>() { return parse_openings<G>(std::move(bytes), path, settings, plies); });
  if (openings && openings->empty()) return fail("{}: it holds no opening", printable(path));
  // Openings that become equal when they are cut would give the same games.
  std::set<std::pair<std::string, std::string>> seen;
  if (openings && plies)
    std::erase_if(*openings, [&](const Opening& opening) { return !seen.emplace(opening.fen, opening.moves).second; });
  return openings;
}

/// The indices of those chosen among `count` openings, in the order of play.
std::vector<std::size_t> chosen_indices(std::size_t count, const OpeningChoice& choice, std::uint64_t seed) {
  std::vector<std::size_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  Random random(seed);
  for (std::size_t i = 0; choice.is_shuffled && i + 1 < count; ++i)
    std::swap(indices[i], indices[i + random.below(count - i)]);
  std::ranges::rotate(indices, indices.begin() + (choice.start - 1) % std::ssize(indices));
  indices.resize(std::min<std::size_t>(count, choice.most));
  return indices;
}

/// A book may have millions of positions, of which a run plays a few. This parses only those, if each line has one.
/// Gives none otherwise, and after a fault, which is then found again with its place.
std::optional<std::vector<Opening>> pick_position_lines(std::string_view text, const std::string& path,
                                                        const Settings& settings, const OpeningChoice& choice) {
  std::vector<std::string_view> lines = text_lines(without_byte_order_mark(text));
  std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
  const auto has_board = [](std::string_view line) { return std::ranges::count(line, '/') >= 7; };
  if (std::ssize(lines) <= choice.most || !starts_with_board(lines[0]) || !std::ranges::all_of(lines, has_board))
    return std::nullopt;
  std::string chosen;
  for (const std::size_t index : chosen_indices(lines.size(), choice, settings.seed))
    chosen.append(trim(lines[index])).append(1, '\n');
  auto openings = with_variant(settings, [&]<Game G>() {
    return parse_openings<G>(std::move(chosen), path, settings, choice.plies, /*allows_warnings=*/false);
  });
  if (!openings || std::ssize(*openings) != choice.most) return std::nullopt;
  return std::move(*openings);
}

}  // namespace

Result<std::vector<Opening>> read_openings(const std::string& path, const Settings& settings,
                                           std::optional<int> plies) {
  return read_input(path, kLargestTextFile).and_then([&](std::string bytes) {
    return parse_all_openings(std::move(bytes), path, settings, plies);
  });
}

Result<std::vector<Opening>> pick_openings(const std::string& path, const Settings& settings,
                                           const OpeningChoice& choice) {
  Result<std::string> bytes = read_input(path, kLargestTextFile);
  if (!bytes) return fail(bytes.error());
  if (settings.conventions->skips_unused_positions)
    if (auto picked = pick_position_lines(*bytes, path, settings, choice)) return std::move(*picked);
  return parse_all_openings(std::move(*bytes), path, settings, choice.plies).map([&](std::vector<Opening> all) {
    std::vector<Opening> picked;
    for (const std::size_t index : chosen_indices(all.size(), choice, settings.seed))
      picked.push_back(std::move(all[index]));
    return picked;
  });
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

template <Game G>
Result<History<G>> history_of(const Opening& opening) {
  const Result<Position<G>> start = opening.fen.empty() ? Position<G>::start() : parse_position<G>(opening.fen);
  return start.and_then([&](const Position<G>& pos) { return play_moves(pos, split_words(opening.moves)); });
}

template Result<History<Xiangqi>> history_of(const Opening&);
template Result<History<Chess>> history_of(const Opening&);
template Result<History<Promotion>> history_of(const Opening&);

}  // namespace chuhe::league
