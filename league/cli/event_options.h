#pragma once

#include "common/cli/command_line.h"
#include "league/event/settings.h"

// The options that say which games are played, and how.
namespace chuhe::league {

std::vector<cli::Option> event_options();
/// Without the openings, and not yet validated.
Settings get_settings(cli::Arguments& arguments, Format format);
/// Gives the first fault of the arguments, so call it after reading them.
Result<> choose_openings(Settings& settings, cli::Arguments& arguments);

}  // namespace chuhe::league
