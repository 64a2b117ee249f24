#pragma once

#include "common/engine_interface/find_option.h"

// Matches the options that a user sets with those that an engine declares.
namespace chuhe::client {

/// The option as the engine spells it, with a checked value. None if the engine lacks the option but needs no telling,
/// as for `Threads=1` or `OwnBook=false`. An engine that declares nothing is taken to have every option.
Result<std::optional<protocol::SetOption>> resolve_option(std::span<const protocol::OptionDeclaration> declared,
                                                          const protocol::SetOption& option);

}  // namespace chuhe::client
