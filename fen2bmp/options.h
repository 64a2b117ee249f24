#pragma once

#include "common/cli/command_line.h"
#include "fen2bmp/publish.h"
#include "fen2bmp/sources.h"

// A fault in an option is left in the arguments.
namespace chuhe::fen2bmp {

std::vector<cli::Option> options();
Target get_target(cli::Arguments& arguments);
Selection get_selection(cli::Arguments& arguments, const Target& target);

}  // namespace chuhe::fen2bmp
