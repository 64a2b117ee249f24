#pragma once

#include "common/cli/command_line.h"

namespace chuhe::train {

/// The commands of `chuhe-train`.
cli::Program program();

cli::Command selfplay_command();
cli::Command distil_command();
cli::Command export_command();
cli::Command policy_command();
cli::Command loop_command();
cli::Command plot_command();

}  // namespace chuhe::train
