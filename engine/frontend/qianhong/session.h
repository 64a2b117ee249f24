#pragma once

#include <span>

#include "common/core/result.h"
#include "engine/frontend/core/output.h"

// Chuhe as a plug-in of Qianhong.
namespace chuhe::engine {

/// Whether the arguments, which lack the program's name, start with `-info` or `-plugin`.
bool asks_for_plugin(std::span<const std::string_view> arguments);

/// `trace` gets the whole dialogue after `-plugin debug`.
Result<> run_plugin(std::span<const std::string_view> arguments, const Output& output, const Output& trace);

}  // namespace chuhe::engine
