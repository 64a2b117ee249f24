#include "engine/play/server/routes.h"

#include "common/core/strings.h"
#include "common/record/writer.h"
#include "engine/play/session/game_search.h"
#include "engine/play/session/state_json.h"

namespace chuhe::embedded {
web::Assets play_assets();
}

namespace chuhe::web_play {
namespace {

using web::Request;

constexpr std::chrono::seconds kLongestWait{20};
constexpr int kMaxLines = 5;
constexpr int kSecondsPerDay = 86'400;

/// Throws if the parameter is out of range, which only another client than the page can cause. It gets status 400.
int integer_parameter(const Request& request, std::string_view name, int low, int high) {
  const Result<std::int64_t> value = parse_integer(request.parameter(name), low, high);
  if (!value) throw std::invalid_argument(fmt::format("{}: {}", name, value.error().message));
  return int(*value);
}

int ply_of(const Request& request) { return integer_parameter(request, "ply", 0, review::kMaxPlies); }

Notation notation_of(const Request& request) {
  return parse_notation(request.parameter("notation")).value_or(Notation::Chinese);
}

/// Text from the page is UTF-8, but is checked like any other.
std::string printable_lines(std::string_view bytes) {
  std::string text;
  for (const std::string_view line : split(bytes, '\n')) text += printable(line) + '\n';
  return text;
}

template <Game G>
Result<> act_on_session(Session<G>& session, std::string_view action, const Request& request) {
  // A page that is out of date must not act on another position.
  if (request.query.contains("at") && integer_parameter(request, "at", 0, review::kMaxPlies) != session.cursor().ply())
    return fail("the position has changed");
  if (action == "move") return session.move(request.parameter("move"));
  if (action == "follow") return session.follow(ply_of(request), split_words(request.parameter("moves")));
  if (action == "comment") return session.set_comment(ply_of(request), printable_lines(request.body));
  if (action == "review")
    return session.ask_review(
        {review::parse_language(request.parameter("language")).value_or(review::Language::English),
         notation_of(request)});
  const std::pair<std::string_view, std::function<void()>> actions[] = {
      {"goto", [&] { session.go_to_ply(ply_of(request)); }},
      {"goto-main", [&] { session.go_to_main_ply(ply_of(request)); }},
      {"goto-end", [&] { session.go_to_ply(session.cursor().last_ply()); }},
      {"step", [&] { session.go_to_ply(session.cursor().ply() + integer_parameter(request, "by", -1, 1)); }},
      {"undo", [&] { session.undo(); }},
      {"promote", [&] { session.promote(); }},
      {"remove", [&] { session.remove_move(); }},
      {"resign", [&] { session.resign(); }},
      {"draw", [&] { session.offer_draw(); }},
      {"hint", [&] { session.ask_hint(); }},
      {"analyse", [&] { session.analyse(integer_parameter(request, "lines", 0, kMaxLines)); }},
      {"cancel-review", [&] { session.cancel_review(); }},
      {"retry", [&] { session.retry(); }}};
  for (const auto& [name, act] : actions) {
    if (name != action) continue;
    act();
    return {};
  }
  return fail("there is no action {}", in_quotes(action));
}

/// The moves up to the position shown, which the repetition rule needs.
template <Game G>
AnyRecord game_so_far(const Session<G>& session) {
  const RecordCursor<G>& cursor = session.cursor();
  Record<G> record{.start = cursor.record().start};
  for (int ply = 1; ply <= cursor.ply(); ++ply) record.tree.add(ply - 1, cursor.record().tree.move(cursor.line()[ply]));
  return record;
}

Result<> new_game(SharedState& shared, const Request& request) {
  AnyRecord record = request.parameter("game") == Chess::kName ? AnyRecord(Record<Chess>()) : Record<Xiangqi>();
  if (request.parameter("game") == "here")
    record = std::visit([](const auto& session) { return game_so_far(session); }, shared.session);
  if (request.parameter("side") == "both") {
    shared.study(record);
    return {};
  }
  const MatchSettings settings{Color(integer_parameter(request, "side", 0, 1)),
                               integer_parameter(request, "level", 0, kTopLevel), request.parameter("lively") == "true",
                               std::chrono::seconds(integer_parameter(request, "time", 0, kSecondsPerDay)),
                               std::chrono::seconds(integer_parameter(request, "increment", 0, kSecondsPerDay))};
  return shared.play(record, settings, request.parameter("language") == "zh" ? "玩家" : "Player");
}

const std::vector<AnyRecord>& chosen_list(const SharedState& shared, const Request& request) {
  return request.parameter("list") == "file" ? shared.file_games : shared.earlier_games;
}

Result<> pick_game(SharedState& shared, const Request& request) {
  const std::vector<AnyRecord>& games = chosen_list(shared, request);
  const auto index = std::size_t(integer_parameter(request, "index", 0, kMaxGames));
  if (index >= games.size()) return fail("there is no such game");
  shared.study(AnyRecord(games[index]));  // a copy, since the list may change
  return {};
}

Result<WrittenRecord> write_game(const SharedState& shared, const Request& request) {
  const AnyRecord record =
      std::visit([](const auto& session) { return AnyRecord(session.finished_record()); }, shared.session);
  return parse_output_format(request.parameter("format")).and_then([&](OutputFormat format) {
    return write_record(record, {format, notation_of(request)});
  });
}

Result<> act(SharedState& shared, const Request& request, ActionResult& result) {
  const std::string_view action = request.parameter("action");
  if (action == "new") return new_game(shared, request);
  if (action == "pick") return pick_game(shared, request);
  if (action == "setup")
    return record_from_fen(request.parameter("fen")).map([&](const AnyRecord& record) { shared.study(record); });
  if (action == "open") {
    return shared.open(request.body, request.parameter("name")).map([&](OpenedFile opened) {
      result.warnings = std::move(opened.faults);
      result.games = opened.games;
    });
  }
  if (action == "read-move") {
    const auto read = [&](const auto& session) {
      return session.cursor()
          .history()
          .and_then([&](const auto& game) { return read_move(game.current(), request.parameter("move")); })
          .map([&](auto move) { result.move = move.name(); });
    };
    return std::visit(read, shared.session);
  }
  if (action == "check-save") {
    return write_game(shared, request).map([&](const WrittenRecord& written) {
      for (const FormatLoss& loss : written.losses) result.warnings.push_back(loss.message);
    });
  }
  return std::visit([&](auto& session) { return act_on_session(session, action, request); }, shared.session);
}

web::Response post_action(SharedState& shared, const Request& request) {
  const std::scoped_lock lock(shared.mutex);
  shared.check_clock();
  ActionResult result;
  try {
    if (const Result<> done = act(shared, request, result); !done) result.error = done.error().message;
  } catch (const std::invalid_argument& error) {
    return web::error_response(400, error.what());
  }
  shared.publish();
  return web::json_response(result_json(result));
}

/// A long poll: if the page has the latest version already, this waits for a change.
web::Response get_state(SharedState& shared, const Request& request) {
  std::unique_lock lock(shared.mutex);
  shared.changed.wait_for(lock, kLongestWait, [&] {
    return shared.closing || request.parameter("after") != std::to_string(shared.version);
  });
  return web::json_response(state_json(shared, notation_of(request)));
}

web::Response get_games(SharedState& shared, const Request&) {
  const std::scoped_lock lock(shared.mutex);
  return web::json_response(games_json(shared));
}

web::Response get_found_games(SharedState& shared, const Request& request) {
  const std::scoped_lock lock(shared.mutex);
  return web::json_response(indexes_json(find_games(chosen_list(shared, request), request.parameter("text"))));
}

web::Response get_record(SharedState& shared, const Request& request) {
  const std::scoped_lock lock(shared.mutex);
  Result<WrittenRecord> written = write_game(shared, request);
  if (!written) return web::error_response(400, written.error().message);
  return {200, "application/octet-stream", std::move(written->bytes)};
}

}  // namespace

web::Site make_site(SharedState& shared) {
  return {embedded::play_assets(),
          "/engine/play/page/index.html",
          {{web::Method::Post, "/api/act", std::bind_front(post_action, std::ref(shared))},
           {web::Method::Get, "/api/state", std::bind_front(get_state, std::ref(shared))},
           {web::Method::Get, "/api/games", std::bind_front(get_games, std::ref(shared))},
           {web::Method::Get, "/api/find-games", std::bind_front(get_found_games, std::ref(shared))},
           {web::Method::Get, "/api/record", std::bind_front(get_record, std::ref(shared))}}};
}

}  // namespace chuhe::web_play
