#pragma once

#include "engine/frontend/core/engine_slot.h"

namespace chuhe::engine {

/// Searches a set of positions, each from a cleared table, and cannot be stopped. By default, and with one thread, the
/// node count is the signature of search and evaluation. The engine's options are as before when it returns.
Result<> bench(EngineSlot& engine, const protocol::Bench& plan, const Result<AnyGame>& current, const Output& output);

}  // namespace chuhe::engine
