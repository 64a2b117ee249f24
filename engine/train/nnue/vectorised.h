#pragma once

#include "engine/train/nnue/model.h"

/// Compiles a function once for each vector width, and picks among them at start-up. The sanitizers' run-times are not
/// ready at the time of that choice.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__) && \
    !defined(__SANITIZE_ADDRESS__)
#define CHUHE_VECTORISED [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), gnu::flatten]]
#else
#define CHUHE_VECTORISED
#endif

namespace chuhe::train {

/// Eight floats. Written as vectors, a block's sums stay in registers; left to find them, GCC keeps them in memory.
using Floats [[gnu::vector_size(32), gnu::may_alias]] = float;
inline constexpr int kFloatsInBlock = sizeof(Block) / sizeof(Floats);

inline Floats* vectors(Block& block) { return reinterpret_cast<Floats*>(block.data()); }
inline const Floats* vectors(const Block& block) { return reinterpret_cast<const Floats*>(block.data()); }

}  // namespace chuhe::train
