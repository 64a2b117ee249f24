#pragma once

#include "common/client/engine.h"

// Works out an engine's settings by trying it. Each trial has a fresh process, since a wrong guess ends some engines.
namespace chuhe::client {

/// How much `detect` finds out.
enum class Detection : std::uint8_t {
  /// The protocol and the name. The rank base, piece letters and clock unit only for a multi-variant engine, since
  /// those engines differ in them.
  AsNeeded,
  /// Everything. The engine has to find a mate in one.
  Thorough,
};

/// Fills in what is not set, and checks that the engine starts and takes its options.
template <Game G>
Result<EngineSettings> detect(EngineSettings settings, Detection detection = Detection::AsNeeded,
                              const ProcessOptions& process_options = {});

/// Detects, measures the scale unless it is set, starts, and makes ready for a game. The error names the program.
template <Game G>
Result<Engine<G>> start_engine(const EngineSettings& settings);

}  // namespace chuhe::client
