#include "engine/play/session/shared_state.h"

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen_line.h"
#include "common/record/filter.h"
#include "common/record/reader.h"

namespace chuhe::web_play {
namespace {

constexpr std::size_t kMaxFaults = 5;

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

}  // namespace

Result<AnyRecord> record_from_fen(std::string_view text) {
  const FenLine line = find_fen_line(text).value_or(FenLine{.fen = text});
  return parse_any_setup(line.fen).and_then([&](const AnySetup& any) {
    return std::visit([&](const auto& setup) { return record_of(setup, split_words(line.after)); }, any);
  });
}

template <Game G>
void SharedState::replace_session(Session<G> next) {
  std::visit(
      [&](const auto& old) {
        const auto& record = old.cursor().record();
        if (record.tree.move_count() > 0 || !record.has_usual_start())
          earlier_games.insert(earlier_games.begin(), old.finished_record());
        if (!next.is_playing()) next.analyse(old.analysis_lines());
      },
      session);
  if (earlier_games.size() > kMaxEarlierGames) earlier_games.pop_back();
  session = std::move(next);
}

Result<> SharedState::play(const AnyRecord& record, const MatchSettings& settings, std::string_view human) {
  const std::string opponent =
      settings.level == kTopLevel ? config.engine_name : fmt::format("{} L{}", config.engine_name, settings.level);
  return std::visit(
      [&]<class G>(const Record<G>& game) -> Result<> {
        if (std::ranges::count(config.games, G::kName) == 0)
          return fail("{} does not play {}", config.engine_name, G::kName);
        Session<G> next = make_session(game);
        return next.start_match(settings, opponent, human).map([&] { replace_session(std::move(next)); });
      },
      record);
}

void SharedState::study(const AnyRecord& record) {
  std::visit([&](const auto& game) { replace_session(make_session(game)); }, record);
}

Result<OpenedFile> SharedState::open(std::string bytes, std::string_view name) {
  std::vector<std::string> faults;
  std::vector<AnyRecord> games;
  ByteSource source(std::move(bytes));
  const Result<RecordFormat> format = read_records(source, name, {}, [&](RecordEntry&& entry) {
    if (games.size() == kMaxGames) {
      faults.push_back(fmt::format("{}: only the first {} games are opened", printable(name), kMaxGames));
      return false;
    }
    for (const Fault& fault : entry.faults)
      if (faults.size() < kMaxFaults) faults.push_back(describe(name, entry.index, fault));
    if (entry.record) games.push_back(std::move(*entry.record));
    return true;
  });
  if (!format) faults.push_back(fmt::format("{}: {}", printable(name), format.error().message));
  if (games.empty()) return faults.empty() ? fail("{}: it holds no game", printable(name)) : fail("{}", faults[0]);
  study(games[0]);
  file_games = std::move(games);
  return OpenedFile{file_games.size(), faults};
}

void SharedState::publish() {
  ++version;
  changed.notify_all();
}

void SharedState::check_clock() {
  if (std::visit([](auto& game) { return game.check_clock(steady_clock::now()); }, session)) publish();
}

void SharedState::close() {
  const std::scoped_lock lock(mutex);
  closing = true;
  publish();
}

JobId SharedState::current_job_id() const {
  return std::visit([](const auto& game) { return game.current_job_id(); }, session);
}

}  // namespace chuhe::web_play
