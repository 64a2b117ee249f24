#pragma once

#include "common/cli/command_line.h"

namespace chuhe::fen2bmp {

cli::Command command();

}  // namespace chuhe::fen2bmp
