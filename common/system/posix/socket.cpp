#include "common/system/socket.h"

#include <array>
#include <cerrno>
#include <cstring>

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace chuhe {

bool wait_for_input(Socket socket, std::chrono::milliseconds timeout) {
  pollfd input{int(socket), POLLIN, 0};
  return TEMP_FAILURE_RETRY(poll(&input, 1, int(timeout.count()))) > 0;
}

std::string last_socket_error() { return std::strerror(errno); }

void stop_sending(Socket socket) { shutdown(int(socket), SHUT_WR); }

bool discard_input(Socket socket) {
  std::array<char, 1 << 14> discarded{};
  return recv(int(socket), discarded.data(), discarded.size(), 0) > 0;
}

void close_socket(Socket socket) { close(int(socket)); }

void allow_address_reuse(Socket socket) {
  const int yes = 1;
  setsockopt(int(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

void use_longest_backlog(Socket socket) { listen(int(socket), SOMAXCONN); }

}  // namespace chuhe
