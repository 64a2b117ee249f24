#pragma once

#include "common/core/translation.h"

namespace chuhe {

/// Sets the translator of this thread, and the one that threads start with from now on. None means English.
void set_process_translator(const Translator* translator);

}  // namespace chuhe
