#pragma once

#include "common/bookmaking/rows.h"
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
cli::Command grow_command();
cli::Command holes_command();
cli::Command openings_command();

cli::Program program();

/// Writes a command's result to the standard output, and gives the exit status.
Result<int> print_result(std::string_view text);

/// "1 position", "2 positions".
std::string count_positions(std::size_t count);
std::string count_moves(std::size_t count);

/// "wrote my.obk (OBK): 120 entries for 97 positions".
std::string describe_written(std::string_view path, book::BookKind kind, std::size_t entries, std::size_t positions);

}  // namespace chuhe::bookmaker
