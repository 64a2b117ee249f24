#pragma once

#include "engine/frontend/engine.h"
#include "engine/frontend/output.h"

namespace chuhe::engine {

inline constexpr int kBenchDepth = 14;

/// Searches a fixed set of positions. With one thread, the node count is the signature of search and evaluation.
template <Game G>
void bench(Engine<G>& engine, int depth, const Output& output);

}  // namespace chuhe::engine
