#pragma once

#include <string>
#include <string_view>

namespace chuhe {

/// A name without what differs between its spellings: script (traditional or simplified), character width, spaces,
/// letter case and accents. To search for a name, look for its key in the keys of the others. A key is not for showing.
std::string name_key(std::string_view name);

}  // namespace chuhe
