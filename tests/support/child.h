#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chuhe::test {

using Lines = std::vector<std::string>;

/// A program to talk to, line by line. Its standard error arrives with its output. A wait that lasts a minute
/// throws: that is a guard against hangs, not a timing.
class Child {
 public:
  explicit Child(const std::vector<std::string>& command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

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

  int process_ = -1;
  int input_ = -1;
  int output_ = -1;
  int status_ = -1;
  std::string unread_;
};

/// Those of the lines that contain `part`.
Lines containing(const Lines& lines, std::string_view part);

}  // namespace chuhe::test
