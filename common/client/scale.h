#pragma once

#include "common/client/engine.h"

// Brings every engine's scores to the tools' unit. See docs/primer.md#score-scales.
namespace chuhe::client {

/// Asks for scores in one unit for the whole game, as the tools' margins and curves need. Otherwise Chuhe scales its
/// scores by the material on the board. An engine without that option is left alone, and the user's value of it wins.
void ask_for_unscaled_scores(EngineSettings& settings);

/// The factor that turns an engine's centipawns into Chuhe's unscaled ones. A fresh process scores a few positions in
/// which one side lacks some material, and the sum is compared with Chuhe's. Pass settings that `detect` has filled in.
///
/// None for Chuhe itself, for a Qianhong engine (which gives no scores), and for an engine that fails or does not
/// prefer the side with more material.
template <Game G>
std::optional<double> measure_scale(EngineSettings settings, const ProcessOptions& process_options = {});

}  // namespace chuhe::client
