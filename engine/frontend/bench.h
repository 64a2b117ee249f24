#pragma once

#include "engine/frontend/core/engine_slot.h"

namespace chuhe::engine {

/// Searches a set of positions, each with a cleared hash table. It cannot be stopped. With the default plan, the node
/// count is the signature of search and evaluation. The engine's options are as before when it returns.
Result<> bench(EngineSlot& engine, const protocol::Bench& plan, const Result<AnyGame>& current, const Output& output);

}  // namespace chuhe::engine
