#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/core/files.h"
#include "common/system/atomic_file.h"

// Results and messages. No other library writes to the standard output or the standard error.
namespace chuhe::cli {

/// Users' text could hold codes that a terminal obeys. This writes each control character as `\xNN`, except tabs and
/// line ends.
std::string without_control_codes(std::string_view text);

/// Prints a line on the standard error, without control codes.
void print_message(std::string_view line);

/// Where results go: a file that appears whole or not at all, or the standard output for `-`.
/// A terminal gets them without control codes.
class Output {
 public:
  /// Makes the folders above the file if need be.
  static Result<Output> open(const std::string& path);

  Result<> write(std::string_view bytes);
  Result<> commit();

 private:
  Output() = default;

  Result<> write_unchanged(std::string_view bytes);
  friend Result<> write_styled_output(const std::string& path, std::string_view bytes);

  std::optional<AtomicFile> file_;
  bool is_terminal_ = false;
};

Result<> write_output(const std::string& path, std::string_view bytes);
/// For output with colour codes of our own. The caller has made any text of users in it safe.
Result<> write_styled_output(const std::string& path, std::string_view bytes);

bool output_is_terminal();

/// "1 game", "2 games".
std::string count_of(std::size_t count, std::string_view noun);

}  // namespace chuhe::cli
