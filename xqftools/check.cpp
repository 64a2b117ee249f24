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
  const bool too_odd = arguments.has("strict") && batch.tally().warnings > 0;
  return std::max(batch.exit_status(), too_odd ? kExitSomeRejected : kExitDone);
}

}  // namespace

cli::Command check_command() {
  return {
      .name = "check",
      .summary = "Validate records, and list each fault with its place.",
      .operands = "PATH...",
      .description =
          "Every move of every variation is replayed. An error means that a conversion would have to drop something; "
          "a warning, that all can be kept. Faults go to the standard error, and the totals to the standard output. "
          "Filters only add their counts to the totals.",
      .options = cli::with_batch_options({{"strict", "", "give exit status 1 for warnings too"}}),
      .examples = {{"xqftools check games/", "Check every record below a folder."},
                   {"xqftools check --unique games.pgn", "Count the duplicates too."}},
      .run = check};
}

}  // namespace chuhe::xqftools
