#pragma once

#include <span>

#include "common/protocol/host.h"

// Matches the options that a user sets with those that an engine declares.
namespace chuhe::client {

/// Letter case, spaces and underscores do not count, and each protocol's name for an option finds the other's.
const protocol::OptionDeclaration* find_option(std::span<const protocol::OptionDeclaration> declared,
                                               std::string_view name);

/// The option as the engine spells it. None if the engine lacks it and behaves so anyway, as with one thread or no
/// book. An engine that declares nothing is taken to have every option.
Result<std::optional<protocol::SetOption>> resolve_option(std::span<const protocol::OptionDeclaration> declared,
                                                          const protocol::SetOption& option);

}  // namespace chuhe::client
