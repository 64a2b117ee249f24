#include <array>

#ifdef _WIN32
#include <winsock2.h>
#define MSG_NOSIGNAL 0
#else
#include <arpa/inet.h>
#endif
#include <gmock/gmock.h>

#include "common/system/socket.h"
#include "common/web/server.h"

namespace chuhe::web {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class WebServer : public testing::Test {
 protected:
  static Site site() {
    const auto echo = [](const Request& request) {
      return json_response(std::string(request.parameter("a")) + request.body);
    };
    const auto broken = [](const Request&) -> Response { throw std::runtime_error("broken"); };
    return {{{"/home.html", "welcome"}},
            "/home.html",
            {{Method::Get, "/get", echo}, {Method::Post, "/post", echo}, {Method::Get, "/broken", broken}}};
  }

  /// All that the server sends back.
  std::string ask(std::string_view line, std::string_view headers = "Host: localhost\r\n", std::string_view body = "") {
    return exchange(fmt::format("{} HTTP/1.1\r\n{}Content-Length: {}\r\n\r\n{}", line, headers, body.size(), body));
  }

  /// After the request, `filler` is sent over and over until the answer comes.
  std::string exchange(std::string_view request, std::string_view filler = "") {
    const auto connection = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{AF_INET, htons(server_.port())};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    EXPECT_EQ(connect(connection, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    EXPECT_EQ(send(connection, request.data(), request.size(), 0), ssize_t(request.size()));
    for (std::size_t sent = 0; !filler.empty() && !wait_for_input(Socket(connection), {}); sent += filler.size()) {
      if (sent > 64 << 20) ADD_FAILURE() << "the server reads on and on";
      if (sent > 64 << 20 || send(connection, filler.data(), filler.size(), MSG_NOSIGNAL) < 0) break;
    }
    std::string reply;
    std::array<char, 4096> buffer{};
    for (ssize_t size = 0; (size = recv(connection, buffer.data(), buffer.size(), 0)) > 0;)
      reply.append(buffer.data(), size);
    close_socket(Socket(connection));
    return reply;
  }

  Server server_ = Server::start(site(), {.max_body_bytes = 100}).value();
};

TEST_F(WebServer, ServesAssetsAndRoutes) {
  EXPECT_THAT(ask("GET /", "Host: 127.0.0.1:9\r\nAccept-Encoding: br, gzip\r\n"), EndsWith("welcome"));
  EXPECT_THAT(ask("GET /"), HasSubstr("Content-Security-Policy: default-src 'none'"));
  EXPECT_THAT(ask("GET /get?a=x%20y"), EndsWith("x y"));
  EXPECT_THAT(ask("POST /post?a=1", "Host: localhost:7\r\nOrigin: http://localhost:7\r\n", "23"), EndsWith("123"));
  EXPECT_THAT(ask("GET /post"), StartsWith("HTTP/1.1 404"));
  EXPECT_THAT(ask("GET /../home.html"), StartsWith("HTTP/1.1 404"));
  EXPECT_THAT(ask("GET /broken"), StartsWith("HTTP/1.1 500"));
}

TEST_F(WebServer, RefusesOtherHostsAndOrigins) {
  for (const char* headers :
       {"", "Host: other.example\r\n", "Host: localhost.other.example\r\n",
        "Host: localhost\r\nOrigin: http://other.example\r\n", "Host: localhost\r\nOrigin: null\r\n",
        "Host: localhost:1\r\nOrigin: http://localhost:2\r\n", "Host: localhost\r\nSec-Fetch-Site: cross-site\r\n"}) {
    EXPECT_THAT(ask("GET /get", headers), StartsWith("HTTP/1.1 403")) << headers;
    EXPECT_THAT(ask("POST /post", headers), StartsWith("HTTP/1.1 403")) << headers;
  }
  EXPECT_THAT(ask("GET /", "Host: localhost\r\nSec-Fetch-Site: cross-site\r\n"), EndsWith("welcome"));
  EXPECT_THAT(ask("GET /", "Host: localhost\r\n"), HasSubstr("Connection: close"));
}

TEST_F(WebServer, LimitsBodies) {
  const std::string host = "Host: localhost\r\n";
  EXPECT_THAT(ask("POST /post", host, std::string(100, 'x')), StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(ask("POST /post", host, std::string(101, 'x')), EndsWith("at most 100 bytes"));
  EXPECT_THAT(ask("POST /post", host + "Transfer-Encoding: chunked\r\n"), StartsWith("HTTP/1.1 411"));
  EXPECT_THAT(ask("POST /post", host + "Content-Encoding: gzip\r\n"), StartsWith("HTTP/1.1 411"));
}

TEST_F(WebServer, RefusesWhatNeverEnds) {
  const std::string letters(1000, 'a');
  const std::string post = "POST /post HTTP/1.1\r\nHost: localhost\r\n";
  const auto too_long = testing::AllOf(StartsWith("HTTP/1.1 431"), EndsWith("at most 65536 bytes"));
  EXPECT_THAT(exchange("GET /", letters), too_long);
  EXPECT_THAT(exchange(post + "Cookie: ", letters), too_long);
  EXPECT_THAT(exchange(post, "A: " + letters + "\r\n"), too_long);
  EXPECT_THAT(exchange(post, letters + "\n"), too_long);
  EXPECT_THAT(exchange(post + "Transfer-Encoding: chunked\r\n\r\n", "3e8\r\n" + letters + "\r\n"),
              StartsWith("HTTP/1.1 411"));
  EXPECT_THAT(exchange(post + "Content-Length: 99999999999999\r\n\r\n", letters), EndsWith("at most 100 bytes"));
}

TEST_F(WebServer, TakesAHeadUpToTheLimit) {
  std::string head = "GET / HTTP/1.1\r\nHost: localhost\r\n";
  while (head.size() < 60'000) head += "A: " + std::string(1000, 'a') + "\r\n";
  head += "B: " + std::string(65'536 - head.size() - 7, 'b');
  EXPECT_THAT(exchange(head + "\r\n\r\n"), EndsWith("welcome"));
  EXPECT_THAT(exchange(head + "b\r\n\r\n"), StartsWith("HTTP/1.1 431"));
}

TEST_F(WebServer, APortInUseIsAnErrorUntilItIsFree) {
  const ServerOptions same{.port = server_.port()};
  EXPECT_THAT(Server::start(site(), same).error().message, HasSubstr("in use"));
  server_.stop();
  EXPECT_TRUE(Server::start(site(), same));
}

TEST(StandalonePage, HoldsWhatIsImportedAndNothingElse) {
  Assets assets = {{"/a/page.html", R"(<head><script type="module" src="/a/main.js"></script></head>)"},
                   {"/a/main.js", "import {\n  x,\n} from '../b/used.js';\n"},
                   {"/b/unused.js", ""}};
  EXPECT_EQ(standalone_page(assets, "/a/page.html").error().message, "/b/used.js: no such file is embedded");
  assets.push_back({"/b/used.js", "export const x = '</script>';"});
  const std::string page = standalone_page(assets, "/a/page.html").value();
  EXPECT_THAT(page, HasSubstr("from 'chuhe/b/used.js'"));
  EXPECT_THAT(page, HasSubstr("x = '%3C/script%3E'"));
  EXPECT_THAT(page, Not(HasSubstr("unused")));
}

}  // namespace
}  // namespace chuhe::web
