#pragma once

#include "common/cli/command_line.h"

// Manual pages and shell completion. A program prints them for `--manual` and `--completion`, and the build installs
// them.
namespace chuhe::cli {

/// In the macros of man(7). A `Command` here is a whole program.
std::string manual_page(const Program& program);
std::string manual_page(const Command& command);

/// A script for bash. It offers commands, options and values such as `on|off`, and leaves the rest to file names.
std::string bash_completion(const Program& program);
std::string bash_completion(const Command& command);

}  // namespace chuhe::cli
