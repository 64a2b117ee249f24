#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chuhe::test {

/// A temporary folder, removed with all that it holds. Its name has a space and Chinese in it, as users' folders do.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path(std::string_view name = "") const;
  /// Makes a file, with the folders above it, and gives its path.
  std::string write(std::string_view name, std::string_view bytes) const;
  /// Makes a program of some lines for `sh`, and gives its path. On Windows that ends in `.exe`.
  std::string write_script(std::string_view name, std::string_view lines) const;
  /// The same for a link to a program, or on Windows a copy.
  std::string link_program(std::string_view name, const std::string& program) const;
  std::string read(std::string_view name) const;
  /// The relative paths of all files below the folder, sorted.
  std::vector<std::string> files() const;

 private:
  std::string folder_;
};

/// Turns the paths of Wine in a text into those of Linux.
std::string with_host_paths(std::string text);

}  // namespace chuhe::test
