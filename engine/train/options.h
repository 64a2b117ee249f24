#pragma once

#include <limits>

#include "common/cli/inputs.h"
#include "common/cli/output.h"
#include "common/cli/shared_options.h"
#include "engine/eval/nnue/network.h"
#include "engine/train/data/master_games.h"

// What the commands of `chuhe-train` share.
namespace chuhe::train {

using cli::Arguments;

inline constexpr std::int64_t kAnyCount = std::numeric_limits<std::int64_t>::max() / 2;
inline constexpr cli::Option kThreadsOption{"threads", "N", "threads to use (default: all processors)", 'j'};
inline constexpr cli::Option kSeedOption{"seed", "N", "decides all that is random (default: 1)"};
inline constexpr cli::Option kMastersOption{
    "masters", "FILE", "start from these games: lines of FEN, result and moves, separated by tabs"};

template <auto RunXiangqi, auto RunChess>
Result<int> for_game(Arguments& arguments) {
  return cli::get_game(arguments) == GameKind::Chess ? RunChess(arguments) : RunXiangqi(arguments);
}

template <Game G>
Result<std::shared_ptr<const engine::Network>> find_network(std::string_view name) {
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

inline int report(const std::vector<Error>& rejects) {
  for (const Error& reject : rejects) cli::print_message(reject.message);
  return rejects.empty() ? kExitDone : kExitSomeRejected;
}

/// An output may not be one of the inputs.
inline void protect(Arguments& arguments, const std::string& output, std::span<const std::string> inputs) {
  if (const Result<> spared = cli::spare_inputs({&output, 1}, inputs); !spared)
    arguments.refuse(spared.error().message);
}

template <Game G>
Result<MasterGames<G>> get_masters(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.value("masters");
  return path ? read_master_games<G>(*path) : MasterGames<G>();
}

}  // namespace chuhe::train
