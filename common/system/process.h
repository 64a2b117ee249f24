#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/result.h"

namespace chuhe {

using TimePoint = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;
inline TimePoint now() { return std::chrono::steady_clock::now(); }

/// The rest of a longer line is dropped.
inline constexpr std::size_t kLongestLine = 1 << 20;

/// A program to start, and how.
struct Launch {
  std::string program;  ///< looked up on PATH if it has no slash
  std::vector<std::string> arguments;
  std::string folder;  ///< where it runs; empty for our own
  int niceness = 0;
};

/// The standard streams of a child process.
enum class Channel : std::uint8_t { Input, Output, Errors };

/// Processes that share a loop are all read while any of them is waited for. One thread at a time may use them.
class EventLoop;
std::shared_ptr<EventLoop> make_event_loop();

/// How a `Process` is watched. Every member is optional.
struct ProcessOptions {
  std::function<void(Channel, std::string_view line, TimePoint)> log;
  std::shared_ptr<EventLoop> loop;
  const std::atomic<bool>* interrupt = nullptr;  ///< once it is set, waiting fails within 50 ms
};

/// A line of a child's standard output.
struct OutputLine {
  std::string text;  ///< without its line end
  TimePoint time;    ///< when it was read from the pipe
};

/// A child process that reads and writes lines. It has a process group of its own, which is killed with this object,
/// or when our program ends, even by `kill -9`. Memory is bounded whatever it writes.
class Process {
 public:
  static Result<Process> start(const Launch& launch, ProcessOptions options = {});

  Process(Process&&) noexcept;
  Process& operator=(Process&&) noexcept;
  ~Process();

  /// Sends one or more lines, and adds the last line end. It never waits.
  void send(std::string_view lines);
  /// None if no line has come by the deadline. The error says how the program ended, such as "exited with status 1".
  Result<std::optional<OutputLine>> read_line(TimePoint deadline);
  /// Drops the lines that have been read from the pipe and not taken.
  void discard_lines();
  /// Closes its input, and gives it until the deadline to exit.
  void finish(TimePoint deadline);

 private:
  class State;
  explicit Process(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// The absolute path of the program that `Launch` would start.
Result<std::string> find_program(const std::string& program);
/// The `chuhe` beside the running program.
std::string default_engine();

}  // namespace chuhe
