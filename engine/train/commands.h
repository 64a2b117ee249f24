#pragma once

#include "common/cli/command_line.h"

namespace chuhe::train {

/// The commands of `chuhe-train`.
cli::Program program();

}  // namespace chuhe::train
