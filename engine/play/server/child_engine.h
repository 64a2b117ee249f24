#pragma once

#include "common/client/settings.h"
#include "engine/play/jobs/job_runner.h"
#include "engine/play/session/config.h"

namespace chuhe::web_play {

/// The board's engine as a child process. It is started once, for the first game, to put its name, styles and games
/// into `config`.
Result<EngineConfig> use_child_engine(PlayConfig& config, const client::EngineSettings& settings);

}  // namespace chuhe::web_play
