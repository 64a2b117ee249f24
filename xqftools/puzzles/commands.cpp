#include "xqftools/puzzles/commands.h"

namespace chuhe::xqftools {

std::vector<cli::Command> puzzle_commands() { return {}; }

}  // namespace chuhe::xqftools
