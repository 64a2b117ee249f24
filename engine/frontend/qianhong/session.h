#pragma once

#include <span>

#include "common/core/result.h"
#include "engine/frontend/core/output.h"

// Chuhe as a Qianhong engine.
namespace chuhe::engine {

/// Whether the arguments, which lack the program's name, start with `-info` or `-plugin`.
bool asks_for_qianhong(std::span<const std::string_view> arguments);

/// Serves `-info` or `-plugin`. With `-plugin debug`, `trace` gets a copy of the dialogue.
Result<> run_qianhong(std::span<const std::string_view> arguments, const Output& output, const Output& trace);

}  // namespace chuhe::engine
