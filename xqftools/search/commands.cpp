#include "xqftools/search/commands.h"

namespace chuhe::xqftools {

std::vector<cli::Command> search_commands() { return {}; }

}  // namespace chuhe::xqftools
