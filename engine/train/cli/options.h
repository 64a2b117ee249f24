#pragma once

#include <limits>

#include "common/cli/inputs.h"
#include "common/cli/output.h"
#include "common/cli/shared_options.h"
#include "engine/eval/nnue/network.h"
#include "engine/train/cli/read_games.h"

// What the commands of `chuhe-train` share.
namespace chuhe::train {

using cli::Arguments;

inline constexpr std::int64_t kUnlimited = std::numeric_limits<std::int64_t>::max() / 2;
inline constexpr cli::Option kThreadsOption{"threads", "N", "threads to use (default: all processors)", 'j'};
inline constexpr cli::Option kSeedOption{"seed", "N", "the random seed (default: 1)"};
inline constexpr cli::Option kMastersOption{
    "masters", "PATH", "start from the games in this record file or folder; repeat it for more", 0, true};
inline constexpr cli::Option kEncodingOption{"input-encoding", "NAME",
                                             "read records in this encoding (default: detected)"};

/// The network in a file, or the built-in one for the name `embedded`.
template <Game G>
Result<std::shared_ptr<const engine::Network>> network_named(std::string_view name) {
  if (name == "embedded") return engine::embedded_network<G>();
  return engine::load_network<G>(std::string(name)).map([](engine::Network network) {
    return std::make_shared<const engine::Network>(std::move(network));
  });
}

inline std::string required_output(Arguments& arguments) {
  if (!arguments.has("output")) arguments.refuse("name the output with -o");
  if (arguments.value("output") == "-") arguments.refuse("--output cannot be the standard output");
  return arguments.value("output").value_or("");
}

/// Prints the errors, and gives the exit status.
inline int report_rejects(const std::vector<Error>& rejects) {
  for (const Error& reject : rejects) cli::print_message(reject.message);
  return rejects.empty() ? kExitDone : kExitSomeRejected;
}

/// Refuses an output that is one of the inputs.
inline void protect_inputs(Arguments& arguments, const std::string& output, std::span<const std::string> inputs) {
  if (const Result<> spared = cli::check_outputs_are_not_inputs({&output, 1}, inputs); !spared)
    arguments.refuse(spared.error().message);
}

/// Reads records in the encoding that the command line gives. It fails on any fault of the command line first.
template <Game G>
Result<GamesRead<G>> get_games(Arguments& arguments, std::span<const std::string> paths) {
  const std::optional<Encoding> encoding = arguments.get(kEncodingOption.name, parse_encoding);
  if (arguments.fault()) return fail(*arguments.fault());
  return read_games<G>(paths, encoding);
}

}  // namespace chuhe::train
