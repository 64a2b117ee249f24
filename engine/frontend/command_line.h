#pragma once

#include <span>

#include "common/core/result.h"
#include "engine/frontend/core/output.h"

namespace chuhe::engine {

/// The whole program `chuhe`; the first argument is the name that it was started by.
/// An error is one of usage, or left nothing to do.
Result<> run_command_line(std::span<const std::string_view> arguments, const Output& output, Terminal terminal);

}  // namespace chuhe::engine
