#include "engine/play/server/routes.h"

#include "common/core/strings.h"
#include "common/record/writer.h"
#include "engine/play/session/view.h"

namespace chuhe::embedded {
web::Assets play_assets();
}

namespace chuhe::web_play {
namespace {

using web::Request;

constexpr std::chrono::seconds kLongestWait{20};
constexpr int kMostLines = 5;
constexpr int kSecondsPerDay = 86'400;

/// A parameter that the page always gets right. Any other client is told by an error.
int number(const Request& request, std::string_view name, int low, int high) {
  const Result<std::int64_t> value = parse_integer(request.parameter(name), low, high);
  if (!value) throw std::invalid_argument(fmt::format("{}: {}", name, value.error().message));
  return int(*value);
}

int ply_of(const Request& request) { return number(request, "ply", 0, review::kMaxPlies); }

Notation notation_of(const Request& request) {
  return parse_notation(request.parameter("notation")).value_or(Notation::Chinese);
}

/// Text from the page is UTF-8, but is checked like any other.
std::string text_of(std::string_view bytes) {
  std::string text;
  for (const std::string_view line : split(bytes, '\n')) text += printable(line) + '\n';
  return text;
}

template <Game G>
Result<> command(Session<G>& session, std::string_view action, const Request& request) {
  // A page that is out of date must not act on another position.
  if (request.query.contains("at") && number(request, "at", 0, review::kMaxPlies) != session.sheet().ply())
    return fail("the position has changed");
  if (action == "move") return session.move(request.parameter("move"));
  if (action == "follow") return session.follow(ply_of(request), split_words(request.parameter("moves")));
  if (action == "comment") return session.set_comment(ply_of(request), text_of(request.body));
  if (action == "review")
    return session.ask_review(
        {review::parse_language(request.parameter("language")).value_or(review::Language::English),
         notation_of(request)});
  const std::pair<std::string_view, std::function<void()>> actions[] = {
      {"goto", [&] { session.go_to_ply(ply_of(request)); }},
      {"goto-main", [&] { session.go_to_main_ply(ply_of(request)); }},
      {"goto-end", [&] { session.go_to_ply(session.sheet().last_ply()); }},
      {"step", [&] { session.go_to_ply(session.sheet().ply() + number(request, "by", -1, 1)); }},
      {"undo", [&] { session.undo(); }},
      {"promote", [&] { session.promote(); }},
      {"remove", [&] { session.remove_move(); }},
      {"resign", [&] { session.resign(); }},
      {"draw", [&] { session.offer_draw(); }},
      {"hint", [&] { session.ask_hint(); }},
      {"analyse", [&] { session.analyse(number(request, "lines", 0, kMostLines)); }},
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
  const Sheet<G>& sheet = session.sheet();
  Record<G> record{.start = sheet.record().start};
  for (int ply = 1; ply <= sheet.ply(); ++ply) record.tree.add(ply - 1, sheet.record().tree.move(sheet.line()[ply]));
  return record;
}

Result<> new_game(Desk& desk, const Request& request) {
  AnyRecord record = request.parameter("game") == Chess::kName ? AnyRecord(Record<Chess>()) : Record<Xiangqi>();
  if (request.parameter("game") == "here")
    record = std::visit([](const auto& session) { return game_so_far(session); }, desk.session);
  if (request.parameter("side") == "both") {
    desk.study(record);
    return {};
  }
  const Terms terms{Color(number(request, "side", 0, 1)), number(request, "level", 0, kTopLevel),
                    request.parameter("lively") == "true",
                    std::chrono::seconds(number(request, "time", 0, kSecondsPerDay)),
                    std::chrono::seconds(number(request, "increment", 0, kSecondsPerDay))};
  return desk.play(record, terms, request.parameter("language") == "zh" ? "玩家" : "Player");
}

Result<> pick_game(Desk& desk, const Request& request) {
  const std::vector<AnyRecord>& games = request.parameter("list") == "file" ? desk.file_games : desk.earlier_games;
  const auto index = std::size_t(number(request, "index", 0, kMostGames));
  if (index >= games.size()) return fail("there is no such game");
  desk.study(AnyRecord(games[index]));  // a copy, since the list may change
  return {};
}

Result<WrittenRecord> write_game(const Desk& desk, const Request& request) {
  const AnyRecord record =
      std::visit([](const auto& session) { return AnyRecord(session.finished_record()); }, desk.session);
  return parse_output_format(request.parameter("format")).and_then([&](OutputFormat format) {
    return write_record(record, {format, notation_of(request)});
  });
}

Result<> act(Desk& desk, const Request& request, Report& report) {
  const std::string_view action = request.parameter("action");
  if (action == "new") return new_game(desk, request);
  if (action == "pick") return pick_game(desk, request);
  if (action == "setup")
    return record_from_fen(request.parameter("fen")).map([&](const AnyRecord& record) { desk.study(record); });
  if (action == "open") {
    return desk.open(request.body, request.parameter("name")).map([&](Opened opened) {
      report.warnings = std::move(opened.faults);
      report.games = opened.games;
    });
  }
  if (action == "read-move") {
    const auto read = [&](const auto& session) {
      return session.sheet()
          .history()
          .and_then([&](const auto& game) { return read_move(game.current(), request.parameter("move")); })
          .map([&](auto move) { report.move = move.name(); });
    };
    return std::visit(read, desk.session);
  }
  if (action == "check-save") {
    return write_game(desk, request).map([&](const WrittenRecord& written) {
      for (const FormatLoss& loss : written.losses) report.warnings.push_back(loss.message);
    });
  }
  return std::visit([&](auto& session) { return command(session, action, request); }, desk.session);
}

web::Response post_action(Desk& desk, const Request& request) {
  const std::scoped_lock lock(desk.mutex);
  desk.check_clock();
  Report report;
  try {
    if (const Result<> done = act(desk, request, report); !done) report.error = done.error().message;
  } catch (const std::invalid_argument& error) {
    return web::error_response(400, error.what());
  }
  desk.publish();
  return web::json_response(report_json(report));
}

/// Waits while the page has the latest version.
web::Response get_state(Desk& desk, const Request& request) {
  std::unique_lock lock(desk.mutex);
  desk.changed.wait_for(lock, kLongestWait,
                        [&] { return desk.closing || request.parameter("after") != std::to_string(desk.version); });
  return web::json_response(state_json(desk, notation_of(request)));
}

web::Response get_games(Desk& desk, const Request&) {
  const std::scoped_lock lock(desk.mutex);
  return web::json_response(games_json(desk));
}

web::Response get_record(Desk& desk, const Request& request) {
  const std::scoped_lock lock(desk.mutex);
  Result<WrittenRecord> written = write_game(desk, request);
  if (!written) return web::error_response(400, written.error().message);
  return {200, "application/octet-stream", std::move(written->bytes)};
}

}  // namespace

web::Site make_site(Desk& desk) {
  return {embedded::play_assets(),
          "/engine/play/page/index.html",
          {{web::Method::Post, "/api/act", std::bind_front(post_action, std::ref(desk))},
           {web::Method::Get, "/api/state", std::bind_front(get_state, std::ref(desk))},
           {web::Method::Get, "/api/games", std::bind_front(get_games, std::ref(desk))},
           {web::Method::Get, "/api/record", std::bind_front(get_record, std::ref(desk))}}};
}

}  // namespace chuhe::web_play
