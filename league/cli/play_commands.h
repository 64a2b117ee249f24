#pragma once

#include "league/cli/session.h"

namespace chuhe::league {

/// How an event differs when another runner's command line has asked for it.
struct EventStyle {
  const Conventions* conventions = &kDefaultConventions;
  Session::ReporterMaker make_reporter;
  std::string database_stem;  ///< names the database unless `--db` does; by default the format and the time
};

/// Plays a new event, from the arguments of `event_command`.
Result<int> play_event(cli::Arguments& arguments, Format format, const EventStyle& style = {});

}  // namespace chuhe::league
