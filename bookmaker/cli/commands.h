#pragma once

#include "bookmaker/formats/rows.h"
#include "common/cli/command_line.h"

namespace chuhe::bookmaker {

cli::Command build_command();
cli::Command explore_command();
cli::Command probe_command();
cli::Command tree_command();
cli::Command info_command();
cli::Command edit_command();
cli::Command merge_command();
cli::Command convert_command();
cli::Command verify_command();
cli::Command openings_command();

cli::Program program();

/// "wrote my.obk (OBK): 120 entries for 97 positions".
std::string describe_written(std::string_view path, BookKind kind, std::size_t entries, std::size_t positions);

}  // namespace chuhe::bookmaker
