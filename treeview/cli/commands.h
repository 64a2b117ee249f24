#pragma once

#include "common/cli/command_line.h"

namespace chuhe::treeview {

cli::Command record_command();
cli::Program program();

}  // namespace chuhe::treeview
