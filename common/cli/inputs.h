#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/result.h"

namespace chuhe::cli {

struct InputFile {
  std::string path;  ///< `-` for the standard input
  std::size_t relative_start = 0;
  bool named = true;  ///< on the command line, rather than found in a folder

  /// The path below the folder that was named; the bare name of a file that was.
  std::string_view relative() const { return std::string_view(path).substr(relative_start); }
  /// What messages call it.
  std::string_view display_name() const { return path == "-" ? std::string_view("<stdin>") : path; }
};

struct Inputs {
  std::vector<InputFile> files;
  std::vector<Error> errors;  ///< of folders that could not be listed
  bool has_folder = false;
};

/// What makes two paths the same file, whatever links lead to it.
struct FileIdentity {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;

  auto operator<=>(const FileIdentity&) const = default;
};

/// None if there is no such file. `-` is the standard input.
std::optional<FileIdentity> identify(const std::string& path);
bool is_folder(const std::string& path);

/// Refuses an output that is one of the inputs, the standard input among them.
Result<> spare_inputs(std::span<const std::string> outputs, std::span<const std::string> inputs);
inline Result<> spare_input(const std::string& output, const std::string& input) {
  return spare_inputs({&output, 1}, {&input, 1});
}

/// The paths in order, with each folder replaced by the files below it in byte order of their names. Links are
/// followed, but no folder is listed twice. Names that start with a dot, and the folder `excluded`, are passed over.
Inputs find_inputs(std::span<const std::string> paths, const std::string& excluded = "");

/// The operands; or `-` if there are none and the standard input is not a terminal.
Result<std::vector<std::string>> paths_or_stdin(std::span<const std::string> operands);

}  // namespace chuhe::cli
