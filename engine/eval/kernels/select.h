#pragma once

#include <vector>

#include "engine/eval/kernels/kernels.h"

namespace chuhe::engine {

/// The kernels that this processor can run, fastest first.
const std::vector<const Kernels*>& available_kernels();

}  // namespace chuhe::engine
