#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/core/files.h"

// The terminal's two streams. This folder is the programs' edge, and the only library that writes to them.
namespace chuhe::cli {

/// Prints a line on the standard error.
void print_message(std::string_view line);

/// Where results go: a file that appears whole or not at all, or the standard output for `-`.
class Output {
 public:
  /// Makes the folders above the file if need be.
  static Result<Output> open(const std::string& path);

  Result<> write(std::string_view bytes);
  Result<> commit();

 private:
  Output() = default;

  std::optional<AtomicFile> file_;
};

Result<> write_output(const std::string& path, std::string_view bytes);

bool output_is_terminal();

/// "1 game", "2 games".
std::string count_of(std::size_t count, std::string_view noun);

}  // namespace chuhe::cli
