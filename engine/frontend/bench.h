#pragma once

#include "engine/frontend/core/engine_slot.h"

namespace chuhe::engine {

/// The default plan searches these FENs to this depth.
std::span<const std::string_view> bench_positions(GameKind kind);
inline constexpr int kBenchDepth = 14;

/// Searches a set of positions, each with a cleared hash table. It cannot be stopped. With the default plan, the node
/// count is the signature of search and evaluation. The engine's options are as before when it returns.
Result<> bench(EngineSlot& engine, const protocol::Bench& plan, const Result<AnyGame>& current, const Output& output);

}  // namespace chuhe::engine
