#pragma once

#include "common/client/engine.h"

namespace chuhe::client {

/// The factor that turns an engine's centipawns into Chuhe's. A fresh process scores a few positions in which one side
/// lacks some material, and the sum is compared with Chuhe's. The settings must have been through `detect`.
///
/// None if there is nothing to measure, as for a plug-in or for Chuhe itself, or if the engine fails or does not prefer
/// the side with more material.
template <Game G>
std::optional<double> measure_scale(EngineSettings settings, const ProcessOptions& process_options = {});

}  // namespace chuhe::client
