#pragma once

#include <vector>

#include "common/cli/command_line.h"

namespace chuhe::xqftools {

std::vector<cli::Command> search_commands();

}  // namespace chuhe::xqftools
