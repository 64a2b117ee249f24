#pragma once

#include "common/system/process.h"
#include "common/system/windows/calls.h"

namespace chuhe {

/// A running program in a job object. When the job's handle closes, however our program ends, Windows ends the program
/// and all that it has started.
struct Spawned {
  Handle job;
  Handle process;
};

/// Starts the program at `path` without a window. It inherits the three handles, as its standard streams, and no other.
Result<Spawned> spawn(const Launch& launch, const std::string& path, HANDLE input, HANDLE output, HANDLE errors);

}  // namespace chuhe
