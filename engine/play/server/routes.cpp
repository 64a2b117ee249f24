#include "engine/play/server/routes.h"

#include "common/core/strings.h"

namespace chuhe::embedded {
web::Assets play_assets();
}

namespace chuhe::web_play {
namespace {

/// Without an answer, the page learns that it has to start again.
web::Response answer_or_gone(std::optional<std::string> answer, std::string type = "application/json") {
  return answer ? web::Response{200, std::move(type), std::move(*answer)} : web::Response{204, "text/plain", ""};
}

web::Response post_action(Tabs& tabs, const web::Request& request) {
  const std::string name(request.parameter("tab"));
  Action action{request.query, request.body};
  if (request.parameter("action") == "start") return answer_or_gone(tabs.start(name, std::move(action)));
  const std::shared_ptr<TabHost> host = tabs.find(name);
  return answer_or_gone(host ? host->handle(std::move(action)) : std::nullopt,
                        request.parameter("action") == "file" ? "application/octet-stream" : "application/json");
}

/// A long poll. Its answer is `null` if nothing has changed.
web::Response get_state(Tabs& tabs, const web::Request& request) {
  const std::shared_ptr<TabHost> host = tabs.find(request.parameter("tab"));
  const std::int64_t after = parse_integer(request.parameter("after"), 0, INT64_MAX).value_or(0);
  const std::optional<std::string> state = host ? host->state_after(after) : std::nullopt;
  return answer_or_gone(state && state->empty() ? "null" : state);
}

web::Response post_close(Tabs& tabs, const web::Request& request) {
  if (const std::shared_ptr<TabHost> host = tabs.find(request.parameter("tab"))) host->close();
  return web::json_response("null");
}

}  // namespace

web::Site make_site(Tabs& tabs) {
  return {embedded::play_assets(),
          "/engine/play/page/index.html",
          {{web::Method::Post, "/api/act", std::bind_front(post_action, std::ref(tabs))},
           {web::Method::Get, "/api/state", std::bind_front(get_state, std::ref(tabs))},
           {web::Method::Post, "/api/close", std::bind_front(post_close, std::ref(tabs))}}};
}

}  // namespace chuhe::web_play
