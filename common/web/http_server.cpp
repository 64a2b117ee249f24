#include "common/web/http_server.h"

#include <chrono>

#include <fmt/core.h>

#include "common/system/socket.h"

namespace chuhe::web {
namespace {

using std::chrono::steady_clock;

/// The head of a request is its line and its headers.
constexpr std::size_t kMaxHeadBytes = 64 << 10;
constexpr std::chrono::seconds kLongestHeadTime{10};
/// Browsers open connections that they may never use.
constexpr std::chrono::seconds kLongestIdleTime{2};

/// Answers a head that passes a limit with a refusal. From then on, the library finds the stream broken.
class LimitedStream final : public httplib::Stream {
 public:
  explicit LimitedStream(httplib::Stream& inner) : inner_(inner) {}

  void end_head() { in_head_ = false; }

  ssize_t read(char* bytes, std::size_t size) override {
    if (refused_) return -1;
    if (!in_head_) return inner_.read(bytes, size);
    if (head_bytes_ == kMaxHeadBytes)
      return refuse("431 Request Header Fields Too Large", fmt::format("hold at most {} bytes", kMaxHeadBytes));
    if (steady_clock::now() > deadline_)
      return refuse("408 Request Timeout", fmt::format("take at most {} seconds", kLongestHeadTime.count()));
    const ssize_t count = inner_.read(bytes, std::min(size, kMaxHeadBytes - head_bytes_));
    if (count > 0) head_bytes_ += count;
    return count;
  }

  ssize_t write(const char* bytes, std::size_t size) override { return refused_ ? -1 : inner_.write(bytes, size); }
  bool is_readable() const override { return inner_.is_readable(); }
  bool is_writable() const override { return inner_.is_writable(); }
  void get_remote_ip_and_port(std::string& ip, int& port) const override { inner_.get_remote_ip_and_port(ip, port); }
  void get_local_ip_and_port(std::string& ip, int& port) const override { inner_.get_local_ip_and_port(ip, port); }
  socket_t socket() const override { return inner_.socket(); }

 private:
  ssize_t refuse(std::string_view status, std::string_view limit) {
    refused_ = true;
    const std::string text = fmt::format("a request's line and headers may {}", limit);
    inner_.write(
        fmt::format("HTTP/1.1 {}\r\nConnection: close\r\nContent-Type: text/plain\r\nContent-Length: {}\r\n\r\n{}",
                    status, text.size(), text));
    return -1;
  }

  httplib::Stream& inner_;
  const steady_clock::time_point deadline_ = steady_clock::now() + kLongestHeadTime;
  std::size_t head_bytes_ = 0;
  bool in_head_ = true;
  bool refused_ = false;
};

}  // namespace

bool HttpServer::process_and_close_socket(socket_t socket) {
  const auto serve = [this](httplib::Stream& stream) {
    LimitedStream limited(stream);
    // With one request to a connection, the unread body of a refused request is never taken for the next request.
    bool closed = false;
    return process_request(limited, true, closed, [&](httplib::Request&) { limited.end_head(); });
  };
  // Despite its name, the library's function only makes a stream of the socket.
  const bool served = svr_sock_ != INVALID_SOCKET && wait_for_input(Socket(socket), kLongestIdleTime) &&
                      httplib::detail::process_client_socket(socket, read_timeout_sec_, read_timeout_usec_,
                                                             write_timeout_sec_, write_timeout_usec_, serve);
  drain_and_close(Socket(socket));
  return served;
}

}  // namespace chuhe::web
