#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/rules/game_kind.h"

namespace chuhe::league::fastchess {

/// Turns the words of one `-engine`, followed by those of `-each`, into the keys of `--engine`. The league's own keys
/// pass. The engine gets a name that is not yet among `names`, and that is added to them.
Result<std::vector<std::string>> translate_engine(std::span<const std::string> words, GameKind game,
                                                  std::vector<std::string>& names);

}  // namespace chuhe::league::fastchess
