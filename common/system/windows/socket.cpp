#include "common/system/socket.h"

#include <winsock2.h>

#include "common/system/windows/calls.h"

namespace chuhe {

bool wait_for_input(Socket socket, std::chrono::milliseconds timeout) {
  WSAPOLLFD input{SOCKET(socket), POLLRDNORM, 0};
  return WSAPoll(&input, 1, int(timeout.count())) > 0;
}

std::string last_socket_error() {
  const int code = WSAGetLastError();
  // Windows's own words for this one are hard to understand.
  return code == WSAEADDRINUSE ? "Address already in use" : describe_windows_error(code);
}

void stop_sending(Socket socket) { shutdown(SOCKET(socket), SD_SEND); }

bool discard_input(Socket socket) {
  char discarded[1 << 14];
  return recv(SOCKET(socket), discarded, sizeof discarded, 0) > 0;
}

void close_socket(Socket socket) { closesocket(SOCKET(socket)); }

// Windows does this unasked. Its SO_REUSEADDR would take a port from another server.
void allow_address_reuse(Socket /*socket*/) {}

// A second `listen` changes nothing here, so the HTTP library is built with a long backlog.
void use_longest_backlog(Socket /*socket*/) {}

}  // namespace chuhe
