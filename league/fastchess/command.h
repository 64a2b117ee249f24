#pragma once

#include "common/cli/command_line.h"

namespace chuhe::league::fastchess {

/// The help on these command lines, among the league's commands.
cli::Command help_command();

/// Runs a command line that is meant for fastchess or cutechess-cli, and gives the exit status. None for any other.
std::optional<int> run_if_meant(std::span<const std::string> words);

}  // namespace chuhe::league::fastchess
