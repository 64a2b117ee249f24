#pragma once

#include "common/cli/command_line.h"

namespace chuhe::web_play {

/// The command line of `chuhe-play`.
cli::Command command();

}  // namespace chuhe::web_play
