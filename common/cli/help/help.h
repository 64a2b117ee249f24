#pragma once

#include "common/cli/command_line.h"

namespace chuhe::cli {

/// A command's options, then `--lang`, `--help` and `--version`.
std::vector<Option> with_standard_options(std::vector<Option> options);

/// In the thread's language.
std::string help_text(const Command& command, std::string_view invocation);
std::string help_text(const Program& program);

/// The texts of a definition that help translates, as a template of gettext. scripts/update-po asks each program for
/// it with `--messages`.
std::string help_messages(const Command& command);
std::string help_messages(const Program& program);

}  // namespace chuhe::cli
