#include "bookmaker/cli/commands.h"

#include "common/cli/output.h"
#include "common/core/strings.h"
#include "common/core/translation.h"

namespace chuhe::bookmaker {

cli::Program program() {
  return {
      .name = "bookmaker",
      .summary = "Make, inspect, edit, verify and grow opening books.",
      .description =
          "Xiangqi books are BOOK.DAT (ElephantEye's format) or OBK (that of Chinese GUIs). Chess books are Polyglot. "
          "YFK and text books are read too. "
          "Exit status: 0 if all was done, 1 if some input was rejected, 2 if nothing could be done.",
      .commands = {build_command(), explore_command(), probe_command(), tree_command(), info_command(), edit_command(),
                   merge_command(), convert_command(), verify_command(), grow_command(), holes_command(),
                   openings_command()}};
}

Result<int> print_result(std::string_view text) {
  return cli::write_output("-", text).map([] { return kExitDone; });
}

std::string count_positions(std::size_t count) { return tr_plural("{} position", "{} positions", count, count); }
std::string count_moves(std::size_t count) { return tr_plural("{} move", "{} moves", count, count); }

std::string describe_written(std::string_view path, book::BookKind kind, std::size_t entries, std::size_t positions) {
  return tr("wrote {} ({}): {} for {}", printable(path), to_string(kind),
            tr_plural("{} entry", "{} entries", entries, entries), count_positions(positions));
}

}  // namespace chuhe::bookmaker
