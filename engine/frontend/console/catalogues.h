#pragma once

#include "common/language/language.h"

namespace chuhe::engine {

/// The part of the Chinese catalogues that `chuhe` uses. English has none.
const Translator* engine_catalogue(Language language);

}  // namespace chuhe::engine
