// The commands that fit an evaluation to data, and the program as a whole.

#include "engine/train/cli/commands.h"

#include "common/cli/progress.h"
#include "common/core/strings.h"
#include "engine/train/cli/options.h"
#include "engine/train/hce/texel_tuner.h"
#include "engine/train/nnue/trainer.h"
#include "engine/train/nnue/wdl_fit.h"

namespace chuhe::train {
namespace {

using engine::Network;

template <Game G>
TrainingPlan read_training_plan(Arguments& arguments) {
  TrainingPlan plan{.start = arguments.get("from", network_named<G>).value_or(nullptr)};
  arguments.exclude("from", {"buckets"});
  plan.buckets = int(arguments.integer("buckets", 1, engine::kMaxPieces).value_or(plan.buckets));
  plan.options = get_training_options(arguments, 0);
  plan.on_gpu = arguments.has("gpu");
  plan.time_limit = get_time_limit(arguments);
  plan.seed = arguments.integer("seed", 0, kUnlimited).value_or(plan.seed);
  plan.threads = int(cli::get_threads(arguments));
  return plan;
}

template <Game G>
Result<int> run_train(Arguments& arguments) {
  const auto start = std::chrono::steady_clock::now();
  TrainingPlan plan = read_training_plan<G>(arguments);
  const std::string output = plan.options.epochs != 0 ? required_output(arguments) : "";
  if (arguments.operands().empty()) arguments.refuse(tr("no shard or folder is named"));
  protect_training_files(arguments, output, {".net", ".nnue"});
  protect_inputs(arguments, output, arguments.values("from"));
  if (arguments.fault()) return fail(*arguments.fault());
  if (const Result<> found = announce_torch_device(arguments); !found) return fail(found.error());

  Samples<G> samples = read_samples<G>(arguments.operands(), plan.threads);
  const int status = report_rejects(samples.rejects);
  cli::print_message(tr("{}: {} to train on, {} held out", games_text(samples.games),
                        positions_text(samples.training.size()), samples.held_out.size()));
  plan.time_limit -= std::chrono::steady_clock::now() - start;
  if (plan.time_limit.count() <= 0) return fail("--minutes: reading the shards took all of that time");
  const auto on_epoch = [&, found = samples.training.size()](const EpochReport& epoch, const Network& network) {
    if (epoch.epoch == 0 && epoch.positions < found)
      cli::print_message(tr("only the last {} fit PyTorch's device and TMPDIR", epoch.positions));
    if (epoch.epoch == 0)
      return cli::write_output("-", tr("epoch 0: held-out loss {:.6f}", epoch.held_out_loss) + '\n');
    const std::string line = tr("epoch {}: held-out loss {:.6f}, training loss {:.6f}, {:.0f} positions/s", epoch.epoch,
                                epoch.held_out_loss, epoch.training_loss, epoch.positions_per_second) +
                             '\n';
    return cli::write_output(output, to_bytes(network)).and_then([&] { return cli::write_output("-", line); });
  };
  return train(std::move(samples), plan, on_epoch).map([&] { return status; });
}

template <Game G>
Result<int> run_tune(Arguments& arguments) {
  const int epochs = int(arguments.integer("epochs", 1, 10'000).value_or(8));
  const std::string output = arguments.value("output").value_or("-");
  if (arguments.operands().empty()) arguments.refuse(tr("name records or shards, or - for the standard input"));
  protect_training_files(arguments, output, {".h", ".cpp"});

  const Result<GamesRead<G>> read = get_operand_games<G>(arguments);
  if (!read) return fail(read.error());
  const Result<TunedWeights> tuned = tune_hce_weights<G>(read->games, epochs);
  if (!tuned) return fail(tuned.error());
  cli::print_message(tr("{}; held-out loss {:.6f}, against {:.6f} for material alone", positions_text(tuned->positions),
                        tuned->held_out_loss, tuned->held_out_loss_before));
  return cli::write_output(output, to_header<G>(tuned->weights)).map([&] { return read->exit_status; });
}

template <Game G>
Result<int> run_wdl_fit(Arguments& arguments) {
  if (arguments.operands().empty()) arguments.refuse(tr("no shard or folder is named"));
  const auto network = arguments.get("network", network_named<G>);
  if (arguments.has("network") != arguments.has("output")) arguments.refuse(tr("--network and --output go together"));
  const std::string output = network ? required_output(arguments) : "";
  protect_training_files(arguments, output, {".net", ".nnue"});
  protect_inputs(arguments, output, arguments.values("network"));
  if (arguments.fault()) return fail(*arguments.fault());
  WdlFit fit;
  const int status =
      report_rejects(read_shards<G>(arguments.operands(), [&](const ScoredGame<G>& game) { fit.add(game); }));
  if (fit.positions() == 0) return fail("there is no undecided position to fit to");
  const engine::WdlModel model = fit.model();
  cli::print_message(tr("{}; loss {:.4f}", positions_text(fit.positions()), fit.loss(model)));
  const std::string text = fmt::format("{{{{{}, {}}}, {{{}, {}}}}}\n", model.full_board.midpoint,
                                       model.full_board.spread, model.bare_kings.midpoint, model.bare_kings.spread);
  if (network) {
    Network fitted = **network;
    fitted.wdl = model;
    if (const Result<> written = cli::write_output(output, to_bytes(fitted)); !written) return fail(written.error());
  }
  return cli::write_output("-", text).map([&] { return status; });
}

cli::Command train_command() {
  return {
      "train",
      "Train an NNUE network on shards.",
      "SHARD|DIR...",
      "One game in fifty is held out to measure the loss. The network is written after every epoch. With --epochs 0, "
      "it only measures the loss.",
      with_training_options({{"output", "FILE", "the network to write", 'o'},
                             {"from", "FILE", "start from this network, or from `embedded` (default: random weights)"},
                             {"buckets", "N", "output buckets of a new network, chosen by piece count (default: 8)"},
                             {"minutes", "X", "shorten the training to fit this time"},
                             {"gpu", "", "train with PyTorch, on the GPU if it finds one"}}),
      {{"chuhe-train train data --from embedded -o next.net", "Train the shipped network further."}},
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
      "A network file holds these four numbers.",
      {{"network", "FILE", "copy this network, or `embedded`, with the fitted model"},
       {"output", "FILE", "the copy to write", 'o'},
       cli::kGameOption},
      {{"chuhe-train chances data", "Fit the WDL model to a folder of shards."},
       {"chuhe-train chances data --network embedded -o fitted.net", "Store it in a copy of a network."}},
      [](Arguments& arguments) {
        return with_game(cli::get_game(arguments), [&]<Game G>() { return run_wdl_fit<G>(arguments); });
      }};
}

}  // namespace

cli::Program program() {
  return {"chuhe-train",
          "Train Chuhe's evaluations.",
          "`selfplay` generates data, and `train` trains a network on it. `loop` repeats both.",
          {loop_command(), plot_command(), selfplay_command(), train_command(), distil_command(), policy_command(),
           tune_command(), wdl_fit_command(), export_command()}};
}

}  // namespace chuhe::train
