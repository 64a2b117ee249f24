#pragma once

#include <vector>

#include "common/cli/command_line.h"

namespace chuhe::xqftools {

/// "A or B", safe to print.
std::string any_of_names(std::span<const std::string> names);

cli::Command index_command();
/// `convert` writes the games for `-o`.
cli::Command find_command(const cli::Command& convert);
cli::Command explore_command();

std::vector<cli::Command> search_commands(const cli::Command& convert);

/// The path of the one source, if that is a game database. Its index then answers for it, and no game need be read.
std::optional<std::string> sole_database(std::span<const std::string> sources);

}  // namespace chuhe::xqftools
