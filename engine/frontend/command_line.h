#pragma once

#include <span>

#include "common/core/result.h"
#include "engine/frontend/core/output.h"

namespace chuhe::engine {

/// Runs the program `chuhe`. The first argument is the name that it was started by.
/// Fails on wrong usage, or if nothing could be done.
Result<> run_command_line(std::span<const std::string_view> arguments, const Output& output, Terminal terminal);

}  // namespace chuhe::engine
