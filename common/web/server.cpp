#include "common/web/server.h"

#include <cstring>
#include <optional>

#include "common/core/strings.h"
#include "common/system/host.h"
#include "common/system/socket.h"
#include "common/web/http_server.h"
#include "common/web/words.h"

namespace chuhe::web {
namespace {

constexpr int kThreads = 16;  // each page's long poll holds one
constexpr const char* kPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Guards against DNS rebinding: another site's name can be made to point here, but an address cannot. The port is
/// not checked, so that tunnels work.
bool names_this_machine(std::string_view host, const std::string& listening_on) {
  in6_addr address{};
  if (host.starts_with('['))
    return inet_pton(AF_INET6, std::string(host.substr(1, host.find(']') - 1)).c_str(), &address) == 1;
  const std::string name = to_lower(host.substr(0, host.find(':')));
  if (name == "localhost" || name == to_lower(listening_on) || inet_pton(AF_INET, name.c_str(), &address) == 1)
    return true;
  return listening_on != ServerOptions().host && !name.empty() && name == to_lower(host_name());
}

Language language_of(const httplib::Request& request) {
  return accepted_language(request.get_header_value("Accept-Language"));
}

std::optional<Response> refusal(const httplib::Request& request, const ServerOptions& options) {
  const LanguageScope language(language_of(request));
  const std::string host = request.get_header_value("Host");
  if (!names_this_machine(host, options.host))
    return error_response(403, tr("this server answers only to its own address"));
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  const bool link_to_home = request.method == "GET" && request.path == "/";
  if ((request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) ||
      (!link_to_home && (site == "cross-site" || site == "same-site")))
    return error_response(403, tr("requests from other sites are refused"));
  if (request.method != "GET" && request.method != "HEAD" && request.method != "POST")
    return error_response(405, tr("only GET, HEAD and POST are served"));
  // A body's size can be checked before it is read only if it is plain and states its length.
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      (request.method == "POST" && !request.has_header("Content-Length")))
    return error_response(411, tr("a body must be plain, and state its length"));
  if (request.has_header("Content-Length") &&
      !parse_integer(request.get_header_value("Content-Length"), 0, std::int64_t(options.max_body_bytes)))
    return error_response(413, tr("a request may hold at most {} bytes", options.max_body_bytes));
  return std::nullopt;
}

Response answer(const Site& site, const httplib::Request& request) {
  const LanguageScope language(language_of(request));
  const Method method = request.method == "POST" ? Method::Post : Method::Get;
  for (const Route& route : site.routes) {
    if (route.method != method || route.path != request.path) continue;
    try {
      return route.answer({{request.params.begin(), request.params.end()}, request.body});
    } catch (const std::exception& error) {
      return error_response(500, error.what());
    }
  }
  std::string_view path = request.path;
  if (path == "/") path = site.home;
  if (path == "/favicon.ico") path = "/common/web/page/icon.svg";
  const Asset* asset = method == Method::Get ? find_asset(site.assets, path) : nullptr;
  if (!asset) return error_response(404, tr("there is no such page"));
  return {200, std::string(media_type(path)), std::string(asset->bytes)};
}

void copy_response(const Response& response, httplib::Response& out) {
  out.status = response.status;
  out.set_content(response.body, response.type);
}

}  // namespace

std::string_view Request::parameter(std::string_view name) const {
  const auto found = query.find(name);
  return found == query.end() ? std::string_view() : found->second;
}

Response json_response(std::string json) { return {200, "application/json", std::move(json)}; }

Response error_response(int status, std::string message) {
  return {status, "text/plain;charset=utf-8", std::move(message)};
}

Route words_route(Assets assets) {
  return {Method::Get, "/api/words",
          [assets = std::move(assets)](const Request&) { return json_response(words_json(assets)); }};
}

/// The library's server, and the thread that runs it.
struct Server::Running {
  Site site;
  ServerOptions options;
  HttpServer http;
  std::optional<Socket> socket;
  std::atomic<bool> ended = false;
  std::thread thread;

  ~Running() { stop(); }

  void stop() {
    if (!thread.joinable()) return;
    // The library ignores a stop that comes before its loop has begun.
    while (!http.is_running() && !ended) std::this_thread::yield();
    http.stop();
    thread.join();
  }

  void configure() {
    http.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
    // The default, SO_REUSEPORT, would let two servers share a port unnoticed.
    http.set_socket_options([this](socket_t created) {
      socket = Socket(created);
      allow_address_reuse(*socket);
    });
    http.set_tcp_nodelay(true);
    http.set_default_headers({{"Content-Security-Policy", kPolicy},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"Cache-Control", "no-store"}});
    http.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& out) {
      // The library would compress with Brotli's slowest setting, and has no switch for that or for ranges.
      const_cast<httplib::Request&>(request).headers.erase("Accept-Encoding");
      const_cast<httplib::Request&>(request).ranges.clear();
      const std::optional<Response> refused = refusal(request, options);
      if (!refused && request.method == "POST" && has_post_route(request.path))
        return httplib::Server::HandlerResponse::Unhandled;  // which reads the body
      copy_response(refused ? *refused : answer(site, request), out);
      return httplib::Server::HandlerResponse::Handled;
    });
    http.Post(".*", [this](const httplib::Request& request, httplib::Response& out) {
      copy_response(answer(site, request), out);
    });
  }

  bool has_post_route(const std::string& path) const {
    return std::ranges::any_of(site.routes,
                               [&](const Route& route) { return route.method == Method::Post && route.path == path; });
  }
};

Result<Server> Server::start(Site site, const ServerOptions& options) {
  auto running = std::make_unique<Running>();
  running->site = std::move(site);
  running->options = options;
  running->configure();
  errno = 0;
  int& port = running->options.port;
  if (port == 0)
    port = running->http.bind_to_any_port(options.host);
  else if (!running->http.bind_to_port(options.host, port))
    port = -1;
  if (port < 0)
    return fail("cannot listen on {} port {}: {}", printable(options.host), options.port,
                running->socket ? last_socket_error() : tr("no such address"));
  use_longest_backlog(*running->socket);  // the library's queue of five is too short for a page's modules
  running->thread = std::thread([server = running.get()] {
    server->http.listen_after_bind();
    server->ended = true;
  });
  return Server(std::move(running));
}

Server::Server(std::unique_ptr<Running> running) : running_(std::move(running)) {}
Server::Server(Server&&) noexcept = default;
Server& Server::operator=(Server&&) noexcept = default;
Server::~Server() = default;

int Server::port() const { return running_->options.port; }

std::string Server::url() const {
  std::string host = running_->options.host;
  if (host == "0.0.0.0" || host == "::") host = "localhost";
  if (host.find(':') != std::string::npos) host = '[' + host + ']';
  return fmt::format("http://{}:{}/", host, port());
}

void Server::stop() { running_->stop(); }

}  // namespace chuhe::web
