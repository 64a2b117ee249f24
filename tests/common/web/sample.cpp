// The smallest program with a page. It serves it, and `/copy` is the same page as one file.
#include "common/system/interrupt.h"
#include "common/web/server.h"

namespace chuhe::embedded {
web::Assets sample_assets();
}

int main() {
  using namespace chuhe;
  web::Site site{embedded::sample_assets(), "/tests/common/web/sample.html"};
  const auto copy = web::standalone_page(site.assets, site.home, R"({"title": "</script><b>楚河"})");
  site.routes = {{web::Method::Get, "/copy", [&](const web::Request&) {
                    return copy ? web::Response{200, "text/plain", *copy}
                                : web::error_response(500, copy.error().message);
                  }}};
  const auto server = web::Server::start(site);
  std::puts((server ? server->url() : server.error().message).c_str());
  std::fflush(stdout);
  if (server) chuhe::wait_for_interrupt();
  return server ? kExitDone : kExitNothingDone;
}
