#pragma once

#include <string>

#include "common/core/files.h"

// The list of files that are removed if a signal ends the program. `AtomicFile` keeps it.
namespace chuhe {

/// A name for such a file. No other running program, and no other call, gives the same.
std::string unfinished_file_name();

/// Opens a new file for writing and puts it on the list. Returns null and sets `errno` if it cannot.
FileHandle create_unfinished_file(const std::string& path);

/// Takes a file off the list, once it has been renamed or removed.
void forget_unfinished_file(const std::string& path);

}  // namespace chuhe
