#include "engine/train/commands.h"

#include <filesystem>

#include "common/cli/output_name.h"
#include "common/cli/progress.h"
#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "engine/train/data/sampling.h"
#include "engine/train/data/selfplay.h"
#include "engine/train/hce/tuner.h"
#include "engine/train/nnue/trainer.h"
#include "engine/train/nnue/wdl_fit.h"
#include "engine/train/options.h"

namespace chuhe::train {
namespace {

using engine::Network;

/// The inputs may be folders, whose shards, networks and record must outlast a mistyped output.
void protect_training_files(Arguments& arguments, const std::string& output,
                            std::initializer_list<std::string_view> own) {
  for (const std::string_view extension : std::initializer_list<std::string_view>{kShardExtension, ".net", ".db"})
    if (std::ranges::count(own, extension) == 0 && to_lower(output).ends_with(extension))
      arguments.refuse(fmt::format("--output: this command writes no {} file", extension));
  protect(arguments, output, arguments.operands());
  if (const Result<> named = cli::check_output_name(output, own); !named) arguments.refuse(named.error().message);
}

template <Game G>
Result<int> run_selfplay(Arguments& arguments) {
  SelfPlayPlan<G> plan{.folder = required_output(arguments)};
  plan.seed = arguments.integer("seed", 0, kAnyCount).value_or(plan.seed);
  plan.games = arguments.integer("games", 1, kAnyCount).value_or(kAnyCount);
  plan.games_per_shard = arguments.integer("shard-games", 1, 100'000).value_or(plan.games_per_shard);
  plan.nodes = arguments.integer("nodes", 1, 100'000'000).value_or(plan.nodes);
  plan.threads = int(cli::get_threads(arguments));
  arguments.exclude("hand", {"network"});
  if (!arguments.has("hand"))
    plan.evaluation.network = arguments.get("network", find_network<G>).value_or(engine::embedded_network<G>());
  if (arguments.fault()) return fail(*arguments.fault());

  const Result<MasterGames<G>> masters = get_masters<G>(arguments);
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

template <Game G>
TrainingPlan read_training_plan(Arguments& arguments) {
  TrainingPlan plan{.start = arguments.get("from", find_network<G>).value_or(nullptr)};
  arguments.exclude("from", {"width", "buckets"});
  plan.width = int(arguments.integer("width", engine::kWidthStep, Network::kWidest).value_or(plan.width));
  plan.buckets = int(arguments.integer("buckets", 1, engine::kMostPieces).value_or(plan.buckets));
  plan.epochs = int(arguments.integer("epochs", 0, 100'000).value_or(plan.epochs));
  plan.batch_size = int(arguments.integer("batch", 1, 1 << 20).value_or(plan.batch_size));
  plan.learning_rate = arguments.decimal("rate", 0, 1).value_or(plan.learning_rate);
  plan.weight_decay = arguments.decimal("decay", 0, 1).value_or(plan.weight_decay);
  plan.result_share = arguments.decimal("result-share", 0, 1).value_or(plan.result_share);
  plan.seed = arguments.integer("seed", 0, kAnyCount).value_or(plan.seed);
  plan.threads = int(cli::get_threads(arguments));
  return plan;
}

template <Game G>
Result<int> run_train(Arguments& arguments) {
  const TrainingPlan plan = read_training_plan<G>(arguments);
  const std::string output = plan.epochs > 0 ? required_output(arguments) : "";
  if (arguments.operands().empty()) arguments.refuse("no shard or folder is named");
  protect_training_files(arguments, output, {".net", ".nnue"});
  protect(arguments, output, arguments.values("from"));
  if (arguments.fault()) return fail(*arguments.fault());

  Samples<G> samples = read_samples<G>(arguments.operands());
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

/// A table of games, or self-play's shards.
template <Game G>
Result<MasterGames<G>> read_decided_games(std::span<const std::string> paths) {
  std::error_code error;
  if (paths.size() == 1 && !paths[0].ends_with(kShardExtension) && !std::filesystem::is_directory(paths[0], error))
    return read_master_games<G>(paths[0]);
  MasterGames<G> read;
  read.rejects = read_shards<G>(paths, [&](const ScoredGame<G>& game) {
    auto& moves = read.games.emplace_back(MasterGame<G>{game.start, game.outcome}).moves;
    for (const ScoredMove<G>& scored : game.moves) moves.push_back(scored.move);
  });
  return read;
}

template <Game G>
Result<int> run_tune(Arguments& arguments) {
  const int epochs = int(arguments.integer("epochs", 1, 10'000).value_or(8));
  const std::string output = arguments.value("output").value_or("-");
  if (arguments.operands().empty()) arguments.refuse("name a file of games, - for the standard input, or shards");
  protect_training_files(arguments, output, {".h", ".cpp"});
  if (arguments.fault()) return fail(*arguments.fault());

  const Result<MasterGames<G>> masters = read_decided_games<G>(arguments.operands());
  if (!masters) return fail(masters.error());
  const int status = report(masters->rejects);
  const Result<TunedWeights> tuned = tune_hce_weights<G>(masters->games, epochs);
  if (!tuned) return fail(tuned.error());
  cli::print_message(fmt::format("{}; held-out loss {:.6f}, against {:.6f} for material alone",
                                 cli::count_of(tuned->positions, "position"), tuned->held_out_loss,
                                 tuned->held_out_loss_before));
  return cli::write_output(output, to_header<G>(tuned->weights)).map([&] { return status; });
}

template <Game G>
Result<int> run_chances(Arguments& arguments) {
  if (arguments.operands().empty()) arguments.refuse("no shard or folder is named");
  if (arguments.fault()) return fail(*arguments.fault());
  WdlFit fit;
  const int status = report(read_shards<G>(arguments.operands(), [&](const ScoredGame<G>& game) { fit.add(game); }));
  if (fit.positions() == 0) return fail("there is no undecided position to fit to");
  const engine::WdlModel model = fit.model();
  cli::print_message(fmt::format("{}; loss {:.4f}", cli::count_of(fit.positions(), "position"), fit.loss(model)));
  const std::string text = fmt::format("{{{{{}, {}}}, {{{}, {}}}}}\n", model.full_board.even_score,
                                       model.full_board.spread, model.bare_kings.even_score, model.bare_kings.spread);
  return cli::write_output("-", text).map([&] { return status; });
}

template <Game G>
Result<int> run_export(Arguments& arguments) {
  const std::string path = arguments.value("output").value_or("-");
  if (arguments.operands().empty()) arguments.refuse("no shard or folder is named");
  protect_training_files(arguments, path, {".txt", ".fen", ".epd"});
  if (arguments.fault()) return fail(*arguments.fault());
  Result<cli::Output> output = cli::Output::open(path);
  if (!output) return fail(output.error());

  const bool all = arguments.has("all");
  Result<> written;
  std::size_t games = 0;
  const int status = report(read_shards<G>(arguments.operands(), [&](const ScoredGame<G>& game) {
    if (!written) return;
    std::string lines;
    Position<G> pos = game.start;
    for (const ScoredMove<G>& scored : game.moves) {
      if (all || is_calm(pos, scored))
        lines += fmt::format("{} | {} | {:.1f}\n", to_fen(pos),
                             pos.side_to_move() == Color::White ? scored.score : -scored.score,
                             points_for(Color::White, game.outcome));
      pos = pos.after(scored.move);
    }
    written = output->write(lines);
    ++games;
  }));
  if (games == 0) return fail("there is no game to export");
  return written.and_then([&] { return output->commit(); }).map([&] { return status; });
}

cli::Command selfplay_command() {
  return {"selfplay",
          "Play games against itself, and store them as shards.",
          "",
          "It may be killed at any time: the same command goes on where it stopped. The shards do not depend on the "
          "number of threads.",
          {{"output", "DIR", "the folder of the shards", 'o'},
           {"games", "N", "games in all, with those of earlier runs (default: until it is stopped)"},
           {"nodes", "N", "nodes for each move (default: 3000)"},
           kMastersOption,
           {"network", "FILE", "the network to play with (default: embedded)"},
           {"hand", "", "play with the hand-written evaluation"},
           {"shard-games", "N", "games in a shard; each thread fills one at a time (default: 1000)"},
           cli::kGameOption,
           kSeedOption,
           kThreadsOption},
          {{"nice -n 19 chuhe-train selfplay -o data --seed 7 --masters lines.tsv", "Use spare time until stopped."}},
          for_game<run_selfplay<Xiangqi>, run_selfplay<Chess>>};
}

cli::Command train_command() {
  return {"train",
          "Train a network on shards.",
          "SHARD|DIR...",
          "One game in fifty is held out to measure the loss. The network is written after every epoch.",
          {{"output", "FILE", "the network to write", 'o'},
           {"from", "FILE", "go on from this network, or from `embedded` (default: a random one)"},
           {"width", "N", "hidden units of a new network, a multiple of 64 (default: 256)"},
           {"buckets", "N", "output layers of a new network, chosen by piece count (default: 8)"},
           {"epochs", "N", "passes over the data; 0 only measures the loss (default: 8)"},
           {"batch", "N", "positions in a step (default: 4096)"},
           {"rate", "X", "the peak learning rate (default: 0.002)"},
           {"decay", "X", "weight decay (default: 0.05)"},
           {"result-share", "X", "the game result's share of the target, beside the score's (default: 0.25)"},
           cli::kGameOption,
           kSeedOption,
           kThreadsOption},
          {{"chuhe-train train data --from embedded --rate 0.001 -o next.net", "Improve the shipped network."}},
          for_game<run_train<Xiangqi>, run_train<Chess>>};
}

cli::Command tune_command() {
  return {"tune",
          "Fit the hand-written evaluation to the results of games.",
          "FILE|SHARD|DIR...",
          "A file has lines of FEN, result and moves, separated by tabs. The output is C++ source.",
          {{"output", "FILE", "the header to write (default: the standard output)", 'o'},
           {"epochs", "N", "passes over the games (default: 8)"},
           cli::kGameOption},
          {{"xzcat lines.tsv.xz | chuhe-train tune - -o engine/eval/hce/xiangqi_weights.h", "Learn from masters."},
           {"chuhe-train tune --game chess chess-data -o engine/eval/hce/chess_weights.h", "Learn from self-play."}},
          for_game<run_tune<Xiangqi>, run_tune<Chess>>};
}

cli::Command chances_command() {
  return {
      "chances",
      "Fit the chances of a win, draw and loss to the scores of self-play.",
      "SHARD|DIR...",
      "It prints the score that wins half the games, and the curve's spread: for a full board, then for bare kings. "
      "They belong in engine/eval/wdl.cpp.",
      {cli::kGameOption},
      {{"chuhe-train chances data", "Fit them to a folder of shards."}},
      for_game<run_chances<Xiangqi>, run_chances<Chess>>};
}

cli::Command export_command() {
  return {"export",
          "Write the positions of shards as text, for other trainers.",
          "SHARD|DIR...",
          "A line is `FEN | SCORE | RESULT`. Both are Red's or White's: centipawns, and 1.0, 0.5 or 0.0.",
          {{"output", "FILE", "where to write (default: the standard output)", 'o'},
           {"all", "", "also the positions that training leaves out: checks, captures and mates"},
           cli::kGameOption},
          {{"chuhe-train export data -o positions.txt", "Write the positions that training would use."}},
          for_game<run_export<Xiangqi>, run_export<Chess>>};
}

}  // namespace

cli::Program program() {
  return {"chuhe-train",
          "Make Chuhe's evaluations.",
          "Self-play makes data, and training makes a network of it. `loop` does both, over and over.",
          {loop_command(), plot_command(), selfplay_command(), train_command(), tune_command(), chances_command(),
           export_command()}};
}

}  // namespace chuhe::train
