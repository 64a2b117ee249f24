#include "common/cli/output.h"
#include "common/cli/record_batch.h"
#include "xqftools/commands.h"

namespace chuhe::xqftools {
namespace {

Result<int> check(cli::Arguments& arguments) {
  const cli::BatchOptions options = cli::get_batch_options(arguments);
  const auto paths = cli::paths_or_stdin(arguments.operands());
  if (!paths) arguments.refuse(paths.error().message);
  if (arguments.fault()) return fail(*arguments.fault());

  const cli::Inputs inputs = cli::find_inputs(*paths);
  cli::RecordBatch batch(inputs, options);
  const Result<> done = batch.run({}).and_then([&] { return cli::write_output("-", batch.summary() + '\n'); });
  if (!done) return fail(done.error());
  const bool warnings_fail = arguments.has("strict") && batch.counts().warnings > 0;
  return std::max(batch.exit_status(), warnings_fail ? kExitSomeRejected : kExitDone);
}

}  // namespace

cli::Command check_command() {
  return {
      .name = "check",
      .summary = "Check records, and list each fault with its place.",
      .operands = "PATH...",
      .description =
          "Replays every move of every variation. An error means that a conversion would drop something. A warning "
          "means that something is odd, but all can be kept. Faults go to the standard error, and the totals to the "
          "standard output. With filters, every game is still checked, and the totals say how many match.",
      .options = cli::with_batch_options({{"strict", "", "exit with status 1 if there is a warning"}}),
      .examples = {{"xqftools check games/", "Check every record below a folder."},
                   {"xqftools check --unique games.pgn", "Count the duplicates too."}},
      .run = check};
}

}  // namespace chuhe::xqftools
