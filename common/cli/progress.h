#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace chuhe::cli {

/// A status line on the standard error, if that is a terminal. Work that ends quickly never shows it.
/// Only one thread at a time may use it.
class Progress {
 public:
  explicit Progress(bool wanted = true);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  /// `describe` makes the line, and is called a few times a second at most.
  template <class Describe>
  void update(const Describe& describe) {
    if (enabled_ && Clock::now() >= due_) draw(describe());
  }
  /// Prints a message in place of the status line, which comes back below it.
  void message(std::string_view line);
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  void draw(std::string_view line);

  bool enabled_;
  bool shown_ = false;
  Clock::time_point due_;
};

}  // namespace chuhe::cli
