#pragma once

#include "common/notation/chinese.h"
#include "common/text/encoding.h"

namespace chuhe::xqftools {

/// Converts Chinese text to a script, for an output in `encoding`. A character is never replaced by a rarer one, such
/// as fonts and other programs may lack. Fails if OpenCC cannot load its dictionaries.
Result<std::string> to_script(std::string_view text, Script script, Encoding encoding);

}  // namespace chuhe::xqftools
