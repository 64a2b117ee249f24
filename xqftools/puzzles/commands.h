#pragma once

#include <vector>

#include "common/cli/command_line.h"

namespace chuhe::xqftools {

std::vector<cli::Command> puzzle_commands();

}  // namespace chuhe::xqftools
