#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chuhe::test {

/// The system calls behind `Child`. The program is killed with this object.
class PipedProgram {
 public:
  explicit PipedProgram(const std::vector<std::string>& command);
  PipedProgram(const PipedProgram&) = delete;
  PipedProgram& operator=(const PipedProgram&) = delete;
  ~PipedProgram();

  bool write(std::string_view bytes);
  void close_input();
  /// Some bytes of its output or its errors. Empty at their end, and none after the timeout.
  std::optional<std::string> read(std::chrono::milliseconds timeout);
  /// Gives the exit status, which is negative for a signal.
  int wait();

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

}  // namespace chuhe::test
