#pragma once

#include "common/cli/command_line.h"

namespace chuhe::web_play {

cli::Command command();

}  // namespace chuhe::web_play
