#pragma once

#include "common/cli/command_line.h"

namespace chuhe::xqftools {

cli::Command convert_command();
cli::Command check_command();
cli::Command show_command();
cli::Command judge_command();
cli::Command annotate_command();
cli::Command codec_command();

cli::Program program();
/// The commands that the program runs when it is started under the name of one of ElephantEye's tools.
std::vector<cli::Command> aliases();
bool is_alias(std::string_view name);

/// Runs a command line under the name that the program was started by, and returns the exit status.
int run(std::string_view name, std::span<const std::string> words);

}  // namespace chuhe::xqftools
