#pragma once

#include "common/cli/command_line.h"
#include "fen2bmp/output.h"
#include "fen2bmp/sources.h"

// fen2bmp's options. A bad value is recorded in `Arguments::fault`.
namespace chuhe::fen2bmp {

std::vector<cli::Option> options();
OutputOptions get_output_options(cli::Arguments& arguments);
Selection get_selection(cli::Arguments& arguments, const OutputOptions& output);

}  // namespace chuhe::fen2bmp
