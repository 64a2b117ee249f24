#pragma once

#include "league/event/conventions.h"

namespace chuhe::league {

/// How ElephantEye's league referees, rates and reports. `league run` plays by these.
extern const Conventions kEleeyeConventions;

}  // namespace chuhe::league
