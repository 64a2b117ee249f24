// The server on a loopback port of its own, and the routes of each page.

#include <atomic>
#include <cerrno>

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/core/strings.h"
#include "engine/play/session/tab.h"
#include "league/report/site.h"
#include "tests/fuzz/harness.h"
#include "tests/support/memory_store.h"
#include "treeview/server/site.h"

namespace chuhe::fuzz {
namespace {

int connect_to(int port) {
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  for (;;) {
    const int connection = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(connection, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) return connection;
    require(errno == EINTR, "the server lives");  // libFuzzer's alarm interrupts system calls
    close(connection);
  }
}

/// Sends the bytes, and waits until the server has closed the connection.
void exchange(int port, std::string_view bytes) {
  const int connection = connect_to(port);
  send(connection, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  shutdown(connection, SHUT_WR);
  for (char block[4096]; TEMP_FAILURE_RETRY(read(connection, block, sizeof block)) > 0;) continue;
  close(connection);
}

bool serve_http(std::string_view bytes) {
  constexpr std::size_t kLongestBody = 100;
  static std::atomic<std::ptrdiff_t> body_size;
  static const web::Server server = [] {
    const auto answer = [](const web::Request& request) {
      body_size = std::ssize(request.body);
      return web::json_response("1");
    };
    return web::Server::start({.routes = {{web::Method::Get, "/a", answer}, {web::Method::Post, "/b", answer}}},
                              {.max_body_bytes = kLongestBody})
        .value();
  }();
  body_size = -1;
  exchange(server.port(), bytes);
  if (body_size < 0) return false;
  require(std::size_t(body_size) <= kLongestBody, "no route gets a body past the limit");
  return true;
}

Seeds http_seeds() {
  return {"GET /a?x=%E8%BD%A6&y=a+b HTTP/1.1\r\nHost: localhost:1\r\nRange: bytes=0-1\r\nAccept-Encoding: br\r\n\r\n",
          "HEAD /a HTTP/1.0\r\nHost: [::1]\r\nSec-Fetch-Site: same-origin\r\n\r\n",
          "POST /b HTTP/1.1\r\nHost: 127.0.0.1\r\nOrigin: http://127.0.0.1\r\nContent-Length: 3\r\n"
          "Content-Type: application/x-www-form-urlencoded\r\n\r\na=b"};
}

/// Sends actions to a new tab. No engine is behind it, so its jobs stay undone.
bool act_on_tab(web_play::Store& store, std::string_view requests) {
  static const web_play::PlayConfig config{.engine_name = "engine", .games = {Xiangqi::kName, Chess::kName}};
  web_play::Tab tab(config, store);
  bool accepted = true;
  const auto act = [&](const web::Request& request) {
    std::string body = request.body;
    std::ranges::replace(body, '\r', '\n');  // a request is one line
    const std::string reply = tab.handle({request.query, body});
    require_json(tab.state());
    if (tab.job_number() != 0) require(tab.job().task != web_play::Task::None, "a job has a task");
    if (request.parameter("action") == "file") return web::json_response("null");
    accepted &= reply.starts_with(R"({"error":"",)");
    return web::json_response(reply);
  };
  const bool sent = send_requests({.routes = {{web::Method::Post, "", act}}}, requests);
  tab.close();
  return sent && accepted;
}

std::string actions(std::initializer_list<std::string_view> list) {
  std::string lines;
  for (const std::string_view action : list) lines += fmt::format("\taction={}\n", action);
  return lines + "\taction=tree";
}

bool serve_play(std::string_view requests) {
  test::MemoryStore store;
  const bool accepted = act_on_tab(store, requests);
  require(act_on_tab(store, actions({"start"})), "what was saved opens");
  return accepted;
}

Seeds play_seeds() {
  return {
      actions({"new\tside=0\tlevel=3\ttime=60\tincrement=1", "move\tmove=h2e2\tnode=0", "draw", "undo", "redo", "hint",
               "retry", "resign", "rematch", "list\tlist=saved\tcount=9", "export\tscope=saved\tformat=pgn", "file"}),
      actions({"open\tbody=[[\"a.pgn\",38]]\r1. h2e2 (1. g3g4) h9g7 1-0\r\r1. c3c4 *\r", "goto-end", "move\tmove=h0g2",
               "promote\tnode=4\tmain=true", "comment\tnode=1\tbody=车", "glyph\tnode=1\tglyph=2",
               "shapes\tshapes=Ga0a1", "tags\tresult=0-1\tbody=[[\"Red\",\"a\"]]", "remove\tnode=2", "undo",
               "chapter\tindex=1", "list\tlist=library\ttext=a\tcount=9", "make-book\tplies=9",
               "export\tscope=library\tformat=xqf"}),
      actions({"open\tbody=[[\"\",64]]\r{[%eval 0.1]} 1. h2e2 {[%eval -4] Better was c3c4.} h9g7 *      ",
               "sidestep\tby=1", "review\tlanguage=zh", "cancel-review", "show-solution", "end-practice"}),
      actions({"setup\tfen=4k3/P7/8/8/8/8/8/R3K2R w KQ - 0 1 moves e1g1", "follow\tmoves=a7a8q e8e7", "step\tby=-1",
               "read-move\tmove=Ke7", "analyse\tlines=2", "new\tgame=here\tside=both"})};
}

/// The first line is an entry's index, and the rest its game.
bool open_saved_game(std::string_view bytes) {
  const std::size_t line_end = std::min(bytes.find('\n'), bytes.size());
  test::MemoryStore store;
  store.files = {{"a/index", std::string(bytes.substr(0, line_end))},
                 {"a/game-1.json", std::string(bytes.substr(line_end))}};
  return act_on_tab(store,
                    actions({"start\tentry=a", "continue", "undo", "redo", "list\tlist=saved\tcount=1", "resign"}));
}

Seeds saved_game_seeds() {
  test::MemoryStore store;
  act_on_tab(store, actions({"new\tside=both\ttime=60\tincrement=1", "move\tmove=h2e2", "move\tmove=h9g7"}));
  return {store.files.rbegin()->second + store.files.begin()->second};
}

/// The pages that only read.
bool serve_results(std::string_view requests) {
  static league::LiveSite live(as_file("served-league.db", stored("xiangqi-league.db")));
  static const auto tree = treeview::Tree::open(as_file("served-tree.db", stored("trace.db")), Notation::Wxf).value();
  static const web::Site sites[] = {live.site(), treeview::make_site(*tree, 1)};
  return send_requests(sites[0], requests) || send_requests(sites[1], requests);
}

Seeds result_seeds() { return {std::string(kLeagueRequests), std::string(kTreeRequests)}; }

}  // namespace

Targets web_targets() {
  return {{"http", serve_http, http_seeds},
          {"play-requests", serve_play, play_seeds},
          {"saved-games", open_saved_game, saved_game_seeds},
          {"result-requests", serve_results, result_seeds}};
}

}  // namespace chuhe::fuzz
