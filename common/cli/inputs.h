#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/result.h"
#include "common/system/file_system.h"

namespace chuhe::cli {

/// A file to read.
struct InputFile {
  std::string path;  ///< `-` for the standard input
  std::size_t relative_start = 0;
  bool named = true;  ///< on the command line, rather than found in a folder

  /// The path below the folder on the command line. For a file on the command line, its name alone.
  std::string_view relative() const { return std::string_view(path).substr(relative_start); }
  /// What messages call it.
  std::string_view display_name() const { return path == "-" ? std::string_view("<stdin>") : path; }
};

/// The files that the operands of a command lead to.
struct Inputs {
  std::vector<InputFile> files;
  std::vector<Error> errors;  ///< of folders that could not be listed
  bool has_folder = false;
};

/// None if there is no such file. `-` is the standard input.
std::optional<FileIdentity> identify(const std::string& path);
bool is_folder(const std::string& path);

/// Fails if an output is the same file as an input. The standard input counts as an input.
Result<> check_outputs_are_not_inputs(std::span<const std::string> outputs, std::span<const std::string> inputs);
inline Result<> check_output_is_not_input(const std::string& output, const std::string& input) {
  return check_outputs_are_not_inputs({&output, 1}, {&input, 1});
}

/// The paths in order, with each folder replaced by the files below it in byte order of their names. Links are
/// followed, but no folder is listed twice. Names that start with a dot, and the folder `excluded`, are skipped.
Inputs find_inputs(std::span<const std::string> paths, const std::string& excluded = "");

/// The operands; or `-` if there are none and the standard input is not a terminal.
Result<std::vector<std::string>> paths_or_stdin(std::span<const std::string> operands);

}  // namespace chuhe::cli
