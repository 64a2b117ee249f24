#pragma once

#include "common/cli/command_line.h"

namespace chuhe::train {

/// The commands of `chuhe-train`.
cli::Program program();

cli::Command loop_command();
cli::Command plot_command();

}  // namespace chuhe::train
