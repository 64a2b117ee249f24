#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/web/assets.h"

// The server behind every page. It gives out embedded files and the answers of routes, and never touches the disk.
namespace chuhe::web {

/// What a route sees of an HTTP request.
struct Request {
  std::map<std::string, std::string, std::less<>> query;  ///< decoded
  std::string body;

  /// Empty if the query lacks it.
  std::string_view parameter(std::string_view name) const;
};

/// A route's answer.
struct Response {
  int status = 200;
  std::string type;  ///< the Content-Type
  std::string body;
};

Response json_response(std::string json);
/// Plain text, which `fetchJson` of dom.js throws as the message of an error.
Response error_response(int status, std::string message);

/// A request that changes anything must be a POST.
enum class Method { Get, Post };

/// One path of a page's API.
struct Route {
  Method method;
  std::string path;  ///< matched exactly, such as "/api/state"
  /// Called on several threads at once, each in the language of its browser. An exception becomes status 500.
  std::function<Response(const Request&)> answer;
};

/// `/api/words`: the texts of these scripts in the browser's language, for `useWords` of translation.js.
Route words_route(Assets assets);

/// All that a server serves.
struct Site {
  Assets assets;
  std::string home;  ///< the asset that "/" shows
  std::vector<Route> routes;
};

/// Where a server listens, and how much it accepts.
struct ServerOptions {
  /// With any other address, whoever can reach it can use the site.
  std::string host = "127.0.0.1";
  int port = 0;  ///< 0 takes any free one
  std::size_t max_body_bytes = 1 << 20;
};

/// Serves on threads of its own, until it is stopped or destroyed. It refuses a request from a page of another origin,
/// and one whose Host is a name that is not this machine's. Pages may run no inline script or style.
class Server {
 public:
  static Result<Server> start(Site site, const ServerOptions& options = {});

  Server(Server&&) noexcept;
  Server& operator=(Server&&) noexcept;
  ~Server();

  int port() const;
  /// Such as "http://127.0.0.1:8080/".
  std::string url() const;
  /// Waits for the routes that are being answered.
  void stop();

 private:
  struct Running;
  explicit Server(std::unique_ptr<Running> running);

  std::unique_ptr<Running> running_;
};

}  // namespace chuhe::web
