#pragma once

#include "common/cli/command_line.h"

namespace chuhe::cli {

/// A command's options, then `--help` and `--version`.
std::vector<Option> with_standard_options(std::vector<Option> options);

std::string help_text(const Command& command, std::string_view invocation);
std::string help_text(const Program& program);

}  // namespace chuhe::cli
