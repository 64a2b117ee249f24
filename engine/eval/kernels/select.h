#pragma once

#include <string_view>
#include <vector>

#include "common/core/result.h"
#include "engine/eval/kernels/kernels.h"

namespace chuhe::engine {

/// The kernels that this processor can run, fastest first.
const std::vector<const Kernels*>& available_kernels();

/// `auto` gives the fastest.
Result<const Kernels*> find_kernels(std::string_view name);

}  // namespace chuhe::engine
