#include "common/system/socket.h"

namespace chuhe {

void drain_and_close(Socket socket) {
  constexpr std::chrono::seconds kLongestDrain{2};
  constexpr std::chrono::milliseconds kLongestPause{100};
  stop_sending(socket);
  const auto deadline = std::chrono::steady_clock::now() + kLongestDrain;
  while (std::chrono::steady_clock::now() < deadline && wait_for_input(socket, kLongestPause))
    if (!discard_input(socket)) break;
  close_socket(socket);
}

}  // namespace chuhe
