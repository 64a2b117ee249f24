#pragma once

#include <algorithm>
#include <limits>

#include "common/cli/inputs.h"
#include "common/cli/output.h"
#include "common/cli/output_name.h"
#include "common/cli/shared_options.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "engine/eval/nnue/network.h"
#include "engine/train/cli/read_games.h"
#include "engine/train/data/samples.h"
#include "engine/train/nnue/hyperparameters.h"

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
  if (!arguments.has("output")) arguments.refuse(tr("name the output with -o"));
  if (arguments.value("output") == "-") arguments.refuse(tr("--output cannot be the standard output"));
  return arguments.value("output").value_or("");
}

inline std::string games_text(std::size_t count) { return tr_plural("{} game", "{} games", count, count); }
inline std::string positions_text(std::size_t count) { return tr_plural("{} position", "{} positions", count, count); }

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

/// Refuses an output that could overwrite an input, or a shard, network or database inside an input folder. `own` has
/// the extensions that the command does write.
inline void protect_training_files(Arguments& arguments, const std::string& output,
                                   std::initializer_list<std::string_view> own) {
  for (const std::string_view extension : std::initializer_list<std::string_view>{kShardExtension, ".net", ".db"})
    if (std::ranges::count(own, extension) == 0 && to_lower(output).ends_with(extension))
      arguments.refuse(tr("--output: this command writes no {} file", extension));
  protect_inputs(arguments, output, arguments.operands());
  if (const Result<> named = cli::check_output_name(output, own); !named) arguments.refuse(named.error().message);
}

/// Reads records in the encoding that the command line gives. It fails on any fault of the command line first.
template <Game G>
Result<GamesRead<G>> get_games(Arguments& arguments, std::span<const std::string> paths) {
  const std::optional<Encoding> encoding = arguments.get(kEncodingOption.name, parse_encoding);
  if (arguments.fault()) return fail(*arguments.fault());
  return read_games<G>(paths, encoding);
}

/// The games of the operands, which may be records and shards.
template <Game G>
Result<GamesRead<G>> get_operand_games(Arguments& arguments) {
  std::vector<std::string> records;
  std::vector<std::string> shards;
  for (const std::string& path : arguments.operands()) (holds_shards(path) ? shards : records).push_back(path);
  Result<GamesRead<G>> read = get_games<G>(arguments, records);
  if (!read) return read;
  const std::vector<Error> rejects = read_shards<G>(shards, [&](const ScoredGame<G>& game) {
    auto& moves = read->games.emplace_back(PlayedGame<G>{game.start, game.outcome}).moves;
    for (const ScoredMove<G>& scored : game.moves) moves.push_back(scored.move);
  });
  read->exit_status = std::max(read->exit_status, report_rejects(rejects));
  return read;
}

/// Adds the options that `train` and `loop` share.
std::vector<cli::Option> with_training_options(std::vector<cli::Option> options);
TrainingOptions get_training_options(Arguments& arguments, int least_epochs);
/// From --minutes.
std::chrono::duration<double> get_time_limit(Arguments& arguments);
/// With --gpu, says what PyTorch will train on, or fails before any work is done.
Result<> announce_torch_device(const Arguments& arguments);

}  // namespace chuhe::train
