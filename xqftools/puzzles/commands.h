#pragma once

#include <vector>

#include "common/cli/command_line.h"

namespace chuhe::xqftools {
namespace puzzles {

cli::Command puzzles_command();
cli::Command solve_command();

}  // namespace puzzles

inline std::vector<cli::Command> puzzle_commands() { return {puzzles::puzzles_command(), puzzles::solve_command()}; }

}  // namespace chuhe::xqftools
