// The server on a loopback port of its own, and the routes of each page.

#include <atomic>
#include <cerrno>

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "engine/play/server/routes.h"
#include "league/report/site.h"
#include "tests/fuzz/harness.h"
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

/// No engine is behind this board, so its jobs stay undone.
bool serve_play(std::string_view requests) {
  web_play::SharedState shared({.engine_name = "engine", .games = {Xiangqi::kName, Chess::kName}});
  shared.closing = true;  // so that no request waits for news
  const web::Site site = web_play::make_site(shared);
  return send_requests(site, requests) && send_requests(site, "/api/state\n/api/games");
}

Seeds play_seeds() {
  const auto actions = [](std::initializer_list<std::string_view> list) {
    std::string lines;
    for (const std::string_view action : list) lines += fmt::format("/api/act\taction={}\n", action);
    return lines + "/api/find-games\tlist=file\ttext=车\n/api/state\tnotation=wxf\n/api/record\tformat=pgn";
  };
  return {actions({"new\tside=0\tlevel=3\ttime=60\tincrement=1", "move\tmove=h2e2\tat=0", "draw", "undo", "hint",
                   "retry", "resign", "pick\tindex=0"}),
          actions({"open\tname=a.pgn\tbody=1. h2e2 (1. g3g4) h9g7 *", "goto-end", "step\tby=-1", "move\tmove=b9c7",
                   "promote", "comment\tply=1\tbody=车", "goto-main\tply=1", "remove", "check-save\tformat=xqf"}),
          actions({"setup\tfen=4k3/P7/8/8/8/8/8/R3K2R w KQ - 0 1 moves e1g1", "read-move\tmove=Ke7", "goto\tply=0",
                   "follow\tply=0\tmoves=a7a8q e8e7", "analyse\tlines=2", "review\tlanguage=zh", "cancel-review",
                   "new\tgame=here\tside=both"})};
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
          {"result-requests", serve_results, result_seeds}};
}

}  // namespace chuhe::fuzz
