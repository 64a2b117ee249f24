#include "engine/play/session/desk.h"

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/record/filter.h"
#include "common/record/reader.h"
#include "common/text/detect.h"

namespace chuhe::web_play {
namespace {

constexpr std::size_t kMostFaults = 5;
/// Bytes of a FEN with moves.
constexpr std::size_t kLongestPosition = 1 << 16;

/// The words of a FEN, or of an engine's `position` command without the keywords before its FEN. Empty for any other
/// text: no record starts with a board's ranks.
std::vector<std::string_view> position_words(std::string_view text) {
  std::vector<std::string_view> words = split_words(text);
  for (const std::string_view keyword : {"position", "fen", "fen:"})
    if (!words.empty() && equal_ignoring_case(words[0], keyword)) words.erase(words.begin());
  if (words.empty() || words[0] == "startpos") return words;
  const auto is_of_board = [](char c) { return c == '/' || is_digit(c) || to_lower(c) != to_upper(c); };
  const bool board = std::ranges::all_of(words[0], is_of_board) && std::ranges::count(words[0], '/') > 2;
  return board ? words : std::vector<std::string_view>();
}

template <Game G>
Result<AnyRecord> record_of(const Setup<G>& setup, std::span<const std::string_view> moves) {
  return Position<G>::from_setup(setup)
      .and_then([&](const Position<G>& start) { return play_moves(start, moves); })
      .map([&](const History<G>& game) {
        Record<G> record{.start = setup};
        for (int ply = 1; ply <= game.plies(); ++ply) record.tree.add(ply - 1, game.at(ply).last_move());
        return AnyRecord(std::move(record));
      });
}

Result<AnyRecord> record_from_words(std::span<const std::string_view> words) {
  const std::span fen(words.begin(), std::ranges::find(words, "moves"));
  const std::span moves = words.subspan(std::min(fen.size() + 1, words.size()));
  if (fen.size() == 1 && fen[0] == "startpos") {
    const bool is_chess = !moves.empty() && parse_legal_move(Position<Chess>::start(), moves[0]) &&
                          !record_of(Position<Xiangqi>::start().setup(), moves);
    return is_chess ? record_of(Position<Chess>::start().setup(), moves)
                    : record_of(Position<Xiangqi>::start().setup(), moves);
  }
  return parse_any_setup(join(fen, " ")).and_then([&](const AnySetup& any) {
    return std::visit([&](const auto& setup) { return record_of(setup, moves); }, any);
  });
}

}  // namespace

Result<AnyRecord> record_from_fen(std::string_view fen) { return record_from_words(split_words(fen)); }

template <Game G>
void Desk::replace(Session<G> next) {
  std::visit(
      [&](const auto& old) {
        const auto& record = old.sheet().record();
        if (record.tree.move_count() > 0 || !record.has_usual_start())
          earlier_games.insert(earlier_games.begin(), old.finished_record());
        if (!next.is_playing()) next.analyse(old.analysis_lines());
      },
      session);
  if (earlier_games.size() > kMostEarlierGames) earlier_games.pop_back();
  session = std::move(next);
}

Result<> Desk::play(const AnyRecord& record, const Terms& terms, std::string_view human) {
  const std::string opponent =
      terms.level == kTopLevel ? equipment.engine_name : fmt::format("{} L{}", equipment.engine_name, terms.level);
  return std::visit(
      [&]<class G>(const Record<G>& game) -> Result<> {
        if (std::ranges::count(equipment.games, G::kName) == 0)
          return fail("{} does not play {}", equipment.engine_name, G::kName);
        Session<G> next = make_session(game);
        return next.start_match(terms, opponent, human).map([&] { replace(std::move(next)); });
      },
      record);
}

void Desk::study(const AnyRecord& record) {
  std::visit([&](const auto& game) { replace(make_session(game)); }, record);
}

Result<Opened> Desk::open(std::string bytes, std::string_view name) {
  const std::string text = bytes.size() <= kLongestPosition ? decode_text(bytes) : "";
  if (const std::vector<std::string_view> words = position_words(text); !words.empty()) {
    const Result<AnyRecord> record = record_from_words(words);
    if (!record) return fail("{}: {}", printable(name), record.error().message);
    study(*record);
    return Opened();
  }
  std::vector<std::string> faults;
  std::vector<AnyRecord> games;
  ByteSource source(std::move(bytes));
  const Result<RecordFormat> format = read_records(source, name, {}, [&](RecordEntry&& entry) {
    if (games.size() == kMostGames) {
      faults.push_back(fmt::format("{}: only the first {} games are opened", printable(name), kMostGames));
      return false;
    }
    for (const Fault& fault : entry.faults)
      if (faults.size() < kMostFaults) faults.push_back(describe(name, entry.index, fault));
    if (entry.record) games.push_back(std::move(*entry.record));
    return true;
  });
  if (!format) faults.push_back(fmt::format("{}: {}", printable(name), format.error().message));
  if (games.empty()) return faults.empty() ? fail("{}: it holds no game", printable(name)) : fail("{}", faults[0]);
  study(games[0]);
  file_games = std::move(games);
  return Opened{file_games.size(), faults};
}

void Desk::publish() {
  ++version;
  changed.notify_all();
}

void Desk::check_clock() {
  if (std::visit([](auto& game) { return game.check_clock(now()); }, session)) publish();
}

void Desk::close() {
  const std::scoped_lock lock(mutex);
  closing = true;
  publish();
}

Ticket Desk::ticket() const {
  return std::visit([](const auto& game) { return game.ticket(); }, session);
}

}  // namespace chuhe::web_play
