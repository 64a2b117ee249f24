#include "engine/train/commands.h"

#include <limits>

#include "common/cli/inputs.h"
#include "common/cli/ordered_work.h"
#include "common/cli/output.h"
#include "common/cli/progress.h"
#include "common/core/strings.h"
#include "engine/train/hand_tuner.h"
#include "engine/train/selfplay.h"
#include "engine/train/trainer.h"

namespace chuhe::train {
namespace {

using cli::Arguments;
using engine::Network;

constexpr std::int64_t kAnyCount = std::numeric_limits<std::int64_t>::max() / 2;
constexpr cli::Option kThreadsOption{"threads", "N", "threads to use (default: all processors)", 'j'};
constexpr cli::Option kSeedOption{"seed", "N", "decides all that is random (default 1)"};

int threads(Arguments& arguments) {
  return int(arguments.integer("threads", 1, 1024).value_or(cli::available_threads()));
}

std::optional<double> decimal(Arguments& arguments, std::string_view name, double low, double high) {
  return arguments.get(name, [&](std::string_view text) { return parse_decimal(text, low, high); });
}

Result<std::shared_ptr<const Network>> find_network(std::string_view name) {
  if (name == "embedded") return engine::embedded_network<Xiangqi>();
  return engine::load_network<Xiangqi>(std::string(name)).map([](Network network) {
    return std::make_shared<const Network>(std::move(network));
  });
}

std::string required_output(Arguments& arguments) {
  if (!arguments.has("output")) arguments.refuse("--output is missing");
  if (arguments.value("output") == "-") arguments.refuse("--output cannot be the standard output");
  return arguments.value("output").value_or("");
}

int report(const std::vector<Error>& rejects) {
  for (const Error& reject : rejects) cli::print_message(reject.message);
  return rejects.empty() ? kExitDone : kExitSomeRejected;
}

Result<int> run_selfplay(Arguments& arguments) {
  SelfPlayPlan<Xiangqi> plan{.folder = required_output(arguments)};
  plan.seed = arguments.integer("seed", 0, kAnyCount).value_or(plan.seed);
  plan.games = arguments.integer("games", 1, kAnyCount).value_or(kAnyCount);
  plan.games_per_shard = arguments.integer("shard-games", 1, 100'000).value_or(plan.games_per_shard);
  plan.nodes = arguments.integer("nodes", 1, 100'000'000).value_or(plan.nodes);
  plan.threads = threads(arguments);
  arguments.exclude("hand", {"network"});
  if (!arguments.has("hand"))
    plan.evaluation.network = arguments.get("network", find_network).value_or(engine::embedded_network<Xiangqi>());
  if (arguments.fault()) return fail(*arguments.fault());

  Result<MasterGames<Xiangqi>> masters = MasterGames<Xiangqi>();
  if (const auto path = arguments.value("masters")) masters = read_master_games<Xiangqi>(*path);
  if (!masters) return fail(masters.error());
  const int status = report(masters->rejects);
  plan.masters = masters->games;

  const auto describe = [](const SelfPlayCount& count) {
    return fmt::format("{}, {}", cli::count_of(count.games, "game"), cli::count_of(count.positions, "new position"));
  };
  cli::Progress progress;
  const Result<SelfPlayCount> count =
      self_play(plan, [&](const SelfPlayCount& so_far) { progress.update([&] { return describe(so_far); }); });
  progress.clear();
  if (!count) return fail(count.error());
  return cli::write_output("-", describe(*count) + '\n').map([&] { return status; });
}

TrainingPlan read_training_plan(Arguments& arguments) {
  TrainingPlan plan{.start = arguments.get("from", find_network).value_or(nullptr)};
  arguments.exclude("from", {"width", "buckets"});
  plan.width = int(arguments.integer("width", engine::kWidthStep, Network::kWidest).value_or(plan.width));
  plan.buckets = int(arguments.integer("buckets", 1, engine::kMostPieces).value_or(plan.buckets));
  plan.epochs = int(arguments.integer("epochs", 0, 100'000).value_or(plan.epochs));
  plan.batch_size = int(arguments.integer("batch", 1, 1 << 20).value_or(plan.batch_size));
  plan.learning_rate = decimal(arguments, "rate", 0, 1).value_or(plan.learning_rate);
  plan.weight_decay = decimal(arguments, "decay", 0, 1).value_or(plan.weight_decay);
  plan.result_share = decimal(arguments, "result-share", 0, 1).value_or(plan.result_share);
  plan.seed = arguments.integer("seed", 0, kAnyCount).value_or(plan.seed);
  plan.threads = threads(arguments);
  return plan;
}

/// An output may not be one of the inputs.
void protect(Arguments& arguments, const std::string& output, std::span<const std::string> inputs) {
  for (const std::string& input : inputs)
    if (output != "-" && cli::identify(output) && cli::identify(output) == cli::identify(input))
      arguments.refuse(fmt::format("{}: the output would overwrite this input", printable(input)));
}

Result<int> run_train(Arguments& arguments) {
  const TrainingPlan plan = read_training_plan(arguments);
  const std::string output = plan.epochs > 0 ? required_output(arguments) : "";
  if (arguments.operands().empty()) arguments.refuse("no shard or folder is named");
  if (output.ends_with(".shard")) arguments.refuse("--output must name a network file");
  protect(arguments, output, arguments.operands());
  protect(arguments, output, arguments.values("from"));
  if (arguments.fault()) return fail(*arguments.fault());

  Samples<Xiangqi> samples = read_samples<Xiangqi>(arguments.operands());
  const int status = report(samples.rejects);
  cli::print_message(fmt::format("{}: {} to train on, {} held out", cli::count_of(samples.games, "game"),
                                 cli::count_of(samples.training.size(), "position"), samples.held_out.size()));
  const auto on_epoch = [&](const EpochReport& epoch, const Network& network) {
    std::string line = fmt::format("epoch {}: held-out loss {:.6f}", epoch.epoch, epoch.held_out_loss);
    if (epoch.epoch == 0) return cli::write_output("-", line + '\n');
    line +=
        fmt::format(", training loss {:.6f}, {:.0f} positions/s\n", epoch.training_loss, epoch.positions_per_second);
    return cli::write_output(output, to_bytes(network)).and_then([&] { return cli::write_output("-", line); });
  };
  return train(std::move(samples), plan, on_epoch).map([&] { return status; });
}

Result<int> run_tune(Arguments& arguments) {
  const int epochs = int(arguments.integer("epochs", 1, 10'000).value_or(8));
  const std::string output = arguments.value("output").value_or("-");
  if (arguments.operands().size() != 1) arguments.refuse("name one file of games, or - for the standard input");
  protect(arguments, output, arguments.operands());
  if (arguments.fault()) return fail(*arguments.fault());

  const Result<MasterGames<Xiangqi>> masters = read_master_games<Xiangqi>(arguments.operands().front());
  if (!masters) return fail(masters.error());
  const int status = report(masters->rejects);
  const Result<TunedWeights> tuned = tune_hand_weights(masters->games, epochs);
  if (!tuned) return fail(tuned.error());
  cli::print_message(fmt::format("{}; held-out loss {:.6f}, against {:.6f} for material alone",
                                 cli::count_of(tuned->positions, "position"), tuned->held_out_loss,
                                 tuned->held_out_loss_before));
  return cli::write_output(output, to_header(tuned->weights)).map([&] { return status; });
}

cli::Command selfplay_command() {
  return {"selfplay",
          "Play games against itself, and store them as shards",
          "",
          "It may be killed at any time: the same command goes on where it stopped. The shards do not depend on the "
          "number of threads.",
          {{"output", "DIR", "the folder of the shards", 'o'},
           {"games", "N", "games in all, with those of earlier runs (default: until it is stopped)"},
           {"nodes", "N", "nodes for each move (default 3000)"},
           {"masters", "FILE", "start from these games: lines of FEN, result and moves, separated by tabs"},
           {"network", "FILE", "the network to play with (default: embedded)"},
           {"hand", "", "play with the hand-written evaluation"},
           {"shard-games", "N", "games in a shard; each thread fills one at a time (default 1000)"},
           kSeedOption,
           kThreadsOption},
          {{"nice -n 19 chuhe-train selfplay -o data --seed 7 --masters lines.tsv", "use spare time until stopped"}},
          run_selfplay};
}

cli::Command train_command() {
  return {"train",
          "Train a network on shards",
          "SHARD|DIR...",
          "One game in fifty is held out to measure the loss. The network is written after every epoch.",
          {{"output", "FILE", "the network to write", 'o'},
           {"from", "FILE", "go on from this network, or from `embedded` (default: a random one)"},
           {"width", "N", "hidden units of a new network, a multiple of 64 (default 256)"},
           {"buckets", "N", "output layers of a new network, chosen by piece count (default 8)"},
           {"epochs", "N", "passes over the data; 0 only measures the loss (default 8)"},
           {"batch", "N", "positions in a step (default 4096)"},
           {"rate", "X", "the peak learning rate (default 0.002)"},
           {"decay", "X", "weight decay (default 0.05)"},
           {"result-share", "X", "the game result's share of the target, beside the score's (default 0.25)"},
           kSeedOption,
           kThreadsOption},
          {{"chuhe-train train data --from embedded --rate 0.001 -o next.net", "improve the shipped network"}},
          run_train};
}

cli::Command tune_command() {
  return {"tune",
          "Fit the hand-written evaluation to the results of games",
          "FILE",
          "The file has lines of FEN, result and moves, separated by tabs. The output is C++ source.",
          {{"output", "FILE", "the header to write (default: the standard output)", 'o'},
           {"epochs", "N", "passes over the games (default 8)"}},
          {{"xzcat lines.tsv.xz | chuhe-train tune - -o engine/eval/hand_weights.h", "renew the engine's weights"}},
          run_tune};
}

}  // namespace

cli::Program program() {
  return {"chuhe-train",
          "Make Chuhe's evaluations",
          "Self-play makes data, and training makes a network of it.",
          {selfplay_command(), train_command(), tune_command()}};
}

}  // namespace chuhe::train
