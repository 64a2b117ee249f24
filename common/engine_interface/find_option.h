#pragma once

#include <span>

#include "common/protocol/host.h"

namespace chuhe::client {

/// An option's name in lower case, without spaces and underscores. The protocols' names for one option, such as `Hash`,
/// `hashsize` and `memory`, all give UCI's.
std::string canonical_option_name(std::string_view name);

/// The option of that name, or else one with the same canonical name. Null if there is none.
const protocol::OptionDeclaration* find_option(std::span<const protocol::OptionDeclaration> declared,
                                               std::string_view name);

}  // namespace chuhe::client
