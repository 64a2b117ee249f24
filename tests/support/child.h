#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/piped_program.h"

namespace chuhe::test {

using Lines = std::vector<std::string>;

/// A program to talk to, line by line. Its standard error arrives with its output. A wait that lasts a minute
/// throws: that is a guard against hangs, not a timing.
class Child {
 public:
  explicit Child(const std::vector<std::string>& command) : program_(command) {}

  /// Adds the line end.
  void send(std::string_view lines);
  /// The lines up to and including the first that starts with `prefix`. Throws if the output ends before.
  Lines read_until(std::string_view prefix);
  /// Closes its input, and gives the rest of its output.
  Lines finish();
  /// After `finish`. Negative for a signal.
  int exit_status() const { return status_; }

 private:
  bool read_line(std::string& line);

  PipedProgram program_;
  int status_ = -1;
  std::string unread_;
};

/// Those of the lines that contain `part`.
Lines containing(const Lines& lines, std::string_view part);

}  // namespace chuhe::test
