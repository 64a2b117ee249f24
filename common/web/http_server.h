#pragma once

#include <httplib.h>

namespace chuhe::web {

/// The library's server, with one request to a connection, and with limits on a request's line and headers. The
/// library alone would store them however long they are.
class HttpServer : public httplib::Server {
 private:
  bool process_and_close_socket(socket_t socket) override;
};

}  // namespace chuhe::web
