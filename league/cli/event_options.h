#pragma once

#include "common/cli/command_line.h"
#include "league/event/settings.h"

// The options that say which games are played, and how.
namespace chuhe::league {

std::vector<cli::Option> event_options();
/// Reads all settings but the openings. The caller validates them.
Settings get_settings(cli::Arguments& arguments, Format format);
/// Reads and orders the openings. It fails with the first fault of any argument, so call it after reading them all.
Result<> choose_openings(Settings& settings, cli::Arguments& arguments);

}  // namespace chuhe::league
