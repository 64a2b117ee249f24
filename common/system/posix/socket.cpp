#include "common/system/socket.h"

#include <array>
#include <cerrno>

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace chuhe {

bool wait_for_input(Socket socket, std::chrono::milliseconds timeout) {
  pollfd input{int(socket), POLLIN, 0};
  return TEMP_FAILURE_RETRY(poll(&input, 1, int(timeout.count()))) > 0;
}

void drain_and_close(Socket socket) {
  constexpr std::chrono::seconds kLongestDrain{2};
  constexpr std::chrono::milliseconds kLongestPause{100};
  shutdown(int(socket), SHUT_WR);
  std::array<char, 1 << 14> discarded{};
  const auto deadline = std::chrono::steady_clock::now() + kLongestDrain;
  while (std::chrono::steady_clock::now() < deadline && wait_for_input(socket, kLongestPause))
    if (recv(int(socket), discarded.data(), discarded.size(), 0) <= 0) break;
  close(int(socket));
}

void allow_address_reuse(Socket socket) {
  const int yes = 1;
  setsockopt(int(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

void use_longest_backlog(Socket socket) { listen(int(socket), SOMAXCONN); }

}  // namespace chuhe
