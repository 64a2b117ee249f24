#include "engine/train/cli/commands.h"

#include "common/cli/output_name.h"
#include "common/cli/progress.h"
#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "engine/train/cli/options.h"
#include "engine/train/data/sampling.h"
#include "engine/train/data/selfplay.h"
#include "engine/train/hce/texel_tuner.h"
#include "engine/train/nnue/trainer.h"
#include "engine/train/nnue/wdl_fit.h"

namespace chuhe::train {
namespace {

using engine::Network;

/// Refuses an output that could overwrite an input, or a shard, network or database inside an input folder. `own` has
/// the extensions that the command does write.
void protect_training_files(Arguments& arguments, const std::string& output,
                            std::initializer_list<std::string_view> own) {
  for (const std::string_view extension : std::initializer_list<std::string_view>{kShardExtension, ".net", ".db"})
    if (std::ranges::count(own, extension) == 0 && to_lower(output).ends_with(extension))
      arguments.refuse(fmt::format("--output: this command writes no {} file", extension));
  protect_inputs(arguments, output, arguments.operands());
  if (const Result<> named = cli::check_output_name(output, own); !named) arguments.refuse(named.error().message);
}

template <Game G>
Result<int> run_selfplay(Arguments& arguments) {
  SelfPlayPlan<G> plan{.folder = required_output(arguments)};
  plan.seed = arguments.integer("seed", 0, kUnlimited).value_or(plan.seed);
  plan.games = arguments.integer("games", 1, kUnlimited).value_or(kUnlimited);
  plan.games_per_shard = arguments.integer("shard-games", 1, 100'000).value_or(plan.games_per_shard);
  plan.nodes = arguments.integer("nodes", 1, 100'000'000).value_or(plan.nodes);
  plan.threads = int(cli::get_threads(arguments));
  arguments.exclude("hand", {"network"});
  if (!arguments.has("hand"))
    plan.evaluation.network = arguments.get("network", network_named<G>).value_or(engine::embedded_network<G>());

  const Result<GamesRead<G>> masters = get_games<G>(arguments, arguments.values("masters"));
  if (!masters) return fail(masters.error());
  plan.masters = masters->games;

  const auto describe = [](const SelfPlayProgress& count) {
    return fmt::format("{}, {}", cli::count_of(count.games, "game"), cli::count_of(count.positions, "new position"));
  };
  cli::Progress progress;
  const Result<SelfPlayProgress> count =
      self_play(plan, [&](const SelfPlayProgress& so_far) { progress.update([&] { return describe(so_far); }); });
  progress.clear();
  if (!count) return fail(count.error());
  return cli::write_output("-", describe(*count) + '\n').map([&] { return masters->exit_status; });
}

template <Game G>
TrainingPlan read_training_plan(Arguments& arguments) {
  TrainingPlan plan{.start = arguments.get("from", network_named<G>).value_or(nullptr)};
  arguments.exclude("from", {"width", "buckets"});
  plan.width = int(arguments.integer("width", engine::kWidthMultiple, Network::kMaxWidth).value_or(plan.width));
  plan.buckets = int(arguments.integer("buckets", 1, engine::kMaxPieces).value_or(plan.buckets));
  plan.epochs = int(arguments.integer("epochs", 0, 100'000).value_or(plan.epochs));
  plan.batch_size = int(arguments.integer("batch", 1, 1 << 20).value_or(plan.batch_size));
  plan.learning_rate = arguments.decimal("rate", 0, 1).value_or(plan.learning_rate);
  plan.weight_decay = arguments.decimal("decay", 0, 1).value_or(plan.weight_decay);
  plan.result_share = arguments.decimal("result-share", 0, 1).value_or(plan.result_share);
  plan.seed = arguments.integer("seed", 0, kUnlimited).value_or(plan.seed);
  plan.threads = int(cli::get_threads(arguments));
  return plan;
}

template <Game G>
Result<int> run_train(Arguments& arguments) {
  const TrainingPlan plan = read_training_plan<G>(arguments);
  const std::string output = plan.epochs > 0 ? required_output(arguments) : "";
  if (arguments.operands().empty()) arguments.refuse("no shard or folder is named");
  protect_training_files(arguments, output, {".net", ".nnue"});
  protect_inputs(arguments, output, arguments.values("from"));
  if (arguments.fault()) return fail(*arguments.fault());

  Samples<G> samples = read_samples<G>(arguments.operands());
  const int status = report_rejects(samples.rejects);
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

/// The games of the operands, which may be records and shards.
template <Game G>
Result<GamesRead<G>> read_tuning_games(Arguments& arguments) {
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

template <Game G>
Result<int> run_tune(Arguments& arguments) {
  const int epochs = int(arguments.integer("epochs", 1, 10'000).value_or(8));
  const std::string output = arguments.value("output").value_or("-");
  if (arguments.operands().empty()) arguments.refuse("name records or shards, or - for the standard input");
  protect_training_files(arguments, output, {".h", ".cpp"});

  const Result<GamesRead<G>> read = read_tuning_games<G>(arguments);
  if (!read) return fail(read.error());
  const Result<TunedWeights> tuned = tune_hce_weights<G>(read->games, epochs);
  if (!tuned) return fail(tuned.error());
  cli::print_message(fmt::format("{}; held-out loss {:.6f}, against {:.6f} for material alone",
                                 cli::count_of(tuned->positions, "position"), tuned->held_out_loss,
                                 tuned->held_out_loss_before));
  return cli::write_output(output, to_header<G>(tuned->weights)).map([&] { return read->exit_status; });
}

template <Game G>
Result<int> run_wdl_fit(Arguments& arguments) {
  if (arguments.operands().empty()) arguments.refuse("no shard or folder is named");
  if (arguments.fault()) return fail(*arguments.fault());
  WdlFit fit;
  const int status =
      report_rejects(read_shards<G>(arguments.operands(), [&](const ScoredGame<G>& game) { fit.add(game); }));
  if (fit.positions() == 0) return fail("there is no undecided position to fit to");
  const engine::WdlModel model = fit.model();
  cli::print_message(fmt::format("{}; loss {:.4f}", cli::count_of(fit.positions(), "position"), fit.loss(model)));
  const std::string text = fmt::format("{{{{{}, {}}}, {{{}, {}}}}}\n", model.full_board.midpoint,
                                       model.full_board.spread, model.bare_kings.midpoint, model.bare_kings.spread);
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
  const int status = report_rejects(read_shards<G>(arguments.operands(), [&](const ScoredGame<G>& game) {
    if (!written) return;
    std::string lines;
    Position<G> pos = game.start;
    for (const ScoredMove<G>& scored : game.moves) {
      if (all || is_quiet_position(pos, scored))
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
          "Generate training data by self-play, and store it as shards.",
          "",
          "You can kill it at any time, and resume with the same command. The shards do not depend on the "
          "number of threads.",
          {{"output", "DIR", "the folder of the shards", 'o'},
           {"games", "N", "total games, counting those of earlier runs (default: no limit)"},
           {"nodes", "N", "soft node limit for each move (default: 3000)"},
           kMastersOption,
           kEncodingOption,
           {"network", "FILE", "the network to play with (default: embedded)"},
           {"hand", "", "play with the hand-crafted evaluation (HCE)"},
           {"shard-games", "N", "games in a shard; each thread fills one at a time (default: 1000)"},
           cli::kGameOption,
           kSeedOption,
           kThreadsOption},
          {{"nice -n 19 chuhe-train selfplay -o data --seed 7 --masters games",
            "Play on spare processor time until stopped."}},
          [](Arguments& arguments) {
            return with_game(cli::get_game(arguments), [&]<Game G>() { return run_selfplay<G>(arguments); });
          }};
}

cli::Command train_command() {
  return {"train",
          "Train an NNUE network on shards.",
          "SHARD|DIR...",
          "One game in fifty is held out to measure the loss. The network is written after every epoch.",
          {{"output", "FILE", "the network to write", 'o'},
           {"from", "FILE", "start from this network, or from `embedded` (default: random weights)"},
           {"width", "N", "accumulator width of a new network, a multiple of 64 (default: 256)"},
           {"buckets", "N", "output buckets of a new network, chosen by piece count (default: 8)"},
           {"epochs", "N", "passes over the data; 0 only measures the loss (default: 8)"},
           {"batch", "N", "positions in a batch (default: 4096)"},
           {"rate", "X", "the peak learning rate (default: 0.002)"},
           {"decay", "X", "weight decay (default: 0.05)"},
           {"result-share", "X", "the game result's weight in the target; the rest is the score (default: 0.25)"},
           cli::kGameOption,
           kSeedOption,
           kThreadsOption},
          {{"chuhe-train train data --from embedded --rate 0.001 -o next.net", "Improve the shipped network."}},
          [](Arguments& arguments) {
            return with_game(cli::get_game(arguments), [&]<Game G>() { return run_train<G>(arguments); });
          }};
}

cli::Command tune_command() {
  return {"tune",
          "Texel-tune the hand-crafted evaluation (HCE) on the results of games.",
          "PATH...",
          "A path is a record file of any format, a shard, or a folder of either. The output is a C++ header.",
          {{"output", "FILE", "the header to write (default: the standard output)", 'o'},
           {"epochs", "N", "passes over the games (default: 8)"},
           kEncodingOption,
           cli::kGameOption},
          {{"chuhe-train tune games -o engine/eval/hce/xiangqi_weights.h", "Learn from a folder of records."},
           {"chuhe-train tune --game chess chess-data -o engine/eval/hce/chess_weights.h", "Learn from self-play."}},
          [](Arguments& arguments) {
            return with_game(cli::get_game(arguments), [&]<Game G>() { return run_tune<G>(arguments); });
          }};
}

cli::Command wdl_fit_command() {
  return {
      "chances",
      "Fit the WDL model (win, draw and loss rates by score) to self-play games.",
      "SHARD|DIR...",
      "It prints the score that wins half the games, and the curve's spread: for a full board, then for bare kings. "
      "They belong in engine/eval/wdl.cpp.",
      {cli::kGameOption},
      {{"chuhe-train chances data", "Fit the WDL model to a folder of shards."}},
      [](Arguments& arguments) {
        return with_game(cli::get_game(arguments), [&]<Game G>() { return run_wdl_fit<G>(arguments); });
      }};
}

cli::Command export_command() {
  return {"export",
          "Write the positions of shards as text, for other trainers.",
          "SHARD|DIR...",
          "A line is `FEN | SCORE | RESULT`. The score is in centipawns, and the result is 1.0, 0.5 or 0.0. "
          "Both are from Red's or White's side.",
          {{"output", "FILE", "where to write (default: the standard output)", 'o'},
           {"all", "", "also write the positions that are not quiet: checks, captures and mates"},
           cli::kGameOption},
          {{"chuhe-train export data -o positions.txt", "Write the positions that training would use."}},
          [](Arguments& arguments) {
            return with_game(cli::get_game(arguments), [&]<Game G>() { return run_export<G>(arguments); });
          }};
}

}  // namespace

cli::Program program() {
  return {"chuhe-train",
          "Train Chuhe's evaluations.",
          "`selfplay` generates data, and `train` trains a network on it. `loop` repeats both.",
          {loop_command(), plot_command(), selfplay_command(), train_command(), tune_command(), wdl_fit_command(),
           export_command()}};
}

}  // namespace chuhe::train
