// The commands that make training data, and write it out as text.

#include "common/cli/progress.h"
#include "common/notation/fen.h"
#include "engine/train/cli/commands.h"
#include "engine/train/cli/options.h"
#include "engine/train/data/sampling.h"
#include "engine/train/data/selfplay.h"
#include "engine/train/gpu/device.h"

namespace chuhe::train {
namespace {

/// Completes the plan from the options that `selfplay` and `distil` share.
template <Game G>
void read_shard_options(Arguments& arguments, SelfPlayPlan<G>& plan) {
  plan.folder = required_output(arguments);
  plan.seed = arguments.integer("seed", 0, kUnlimited).value_or(plan.seed);
  plan.threads = int(cli::get_threads(arguments));
  plan.evaluation.network = arguments.get("network", network_named<G>).value_or(engine::embedded_network<G>());
}

template <Game G>
Result<int> fill_shards(SelfPlayPlan<G> plan, const Result<GamesRead<G>>& masters) {
  if (!masters) return fail(masters.error());
  plan.masters = masters->games;
  const auto describe = [&](const SelfPlayProgress& count) {
    const std::string done =
        plan.distils ? tr_plural("{} line", "{} lines", count.games, count.games) : games_text(count.games);
    return tr_plural("{}, {} new position", "{}, {} new positions", count.positions, done, count.positions);
  };
  cli::Progress progress;
  const Result<SelfPlayProgress> count =
      self_play(plan, [&](const SelfPlayProgress& so_far) { progress.update([&] { return describe(so_far); }); });
  progress.clear();
  if (!count) return fail(count.error());
  return cli::write_output("-", describe(*count) + '\n').map([&] { return masters->exit_status; });
}

template <Game G>
Result<int> run_selfplay(Arguments& arguments) {
  const auto start = std::chrono::steady_clock::now();
  SelfPlayPlan<G> plan;
  read_shard_options(arguments, plan);
  if (arguments.has("gpu")) plan.games_per_shard = kMostGamesInShard;
  plan.games = arguments.integer("games", 1, kUnlimited).value_or(kUnlimited);
  plan.games_per_shard = arguments.integer("shard-games", 1, kMostGamesInShard).value_or(plan.games_per_shard);
  plan.nodes = arguments.integer("nodes", 1, 100'000'000).value_or(plan.nodes);
  plan.should_stop = [end = start + get_time_limit(arguments)] { return std::chrono::steady_clock::now() >= end; };
  arguments.exclude("hand", {"network", "gpu"});
  if (arguments.has("hand")) plan.evaluation.network = nullptr;
  if (arguments.has("gpu") && !std::same_as<G, Xiangqi>) arguments.refuse(tr("--gpu: the GPU plays only Xiangqi"));
  if (arguments.fault()) return fail(*arguments.fault());

  const auto device = arguments.has("gpu") ? gpu::Device::open() : nullptr;
  if (!device) return fail(device.error());
  plan.device = device->get();
  return fill_shards(plan, get_games<G>(arguments, arguments.values("masters")));
}

template <Game G>
Result<int> run_distil(Arguments& arguments) {
  SelfPlayPlan<G> plan{.games_per_shard = kMostGamesInShard, .distils = true};
  read_shard_options(arguments, plan);
  plan.games = arguments.integer("lines", 1, kUnlimited).value_or(5'000'000);
  if (arguments.operands().empty()) arguments.refuse(tr("name records or shards, or - for the standard input"));
  Result<GamesRead<G>> read = get_operand_games<G>(arguments);
  if (read && read->games.empty()) return fail("there is no game to start the lines from");
  return fill_shards(plan, read);
}

template <Game G>
Result<int> run_export(Arguments& arguments) {
  const std::string path = arguments.value("output").value_or("-");
  if (arguments.operands().empty()) arguments.refuse(tr("no shard or folder is named"));
  protect_training_files(arguments, path, {".txt", ".fen", ".epd"});
  if (arguments.fault()) return fail(*arguments.fault());
  Result<cli::Output> output = cli::Output::open(path);
  if (!output) return fail(output.error());

  const bool all = arguments.has("all");
  Result<> written;
  std::size_t games = 0;
  const int status = report_rejects(read_shards<G>(arguments.operands(), [&](const ScoredGame<G>& game) {
    if (!written) return;
    const bool has_result = game.outcome != Outcome::Ongoing;
    std::string lines;
    Position<G> pos = game.start;
    for (const ScoredMove<G>& scored : game.moves) {
      if (all || is_quiet_position(pos, scored))
        lines += fmt::format("{} | {} | {}\n", to_fen(pos),
                             pos.side_to_move() == Color::White ? scored.score : -scored.score,
                             has_result ? fmt::format("{:.1f}", points_for(Color::White, game.outcome)) : "*");
      pos = pos.after(scored.move);
    }
    written = output->write(lines);
    ++games;
  }));
  if (games == 0) return fail("there is no game to export");
  return written.and_then([&] { return output->commit(); }).map([&] { return status; });
}

}  // namespace

cli::Command selfplay_command() {
  return {
      "selfplay",
      "Generate training data by self-play, and store it as shards.",
      "",
      "You can kill it at any time, and resume with the same command. The shards do not depend on the "
      "number of threads.",
      {{"output", "DIR", "the folder of the shards", 'o'},
       {"games", "N", "total games, counting those of earlier runs (default: no limit)"},
       {"nodes", "N", "soft node limit for each move (default: 1000)"},
       {"minutes", "X", "stop after this time"},
       {"gpu", "", "play on the GPU"},
       kMastersOption,
       kEncodingOption,
       {"network", "FILE", "the network to play with (default: embedded)"},
       {"hand", "", "play with the hand-crafted evaluation (HCE)"},
       {"shard-games", "N", "games in a shard; each thread fills one at a time (default: 1000, or 100000 on the GPU)"},
       cli::kGameOption,
       kSeedOption,
       kThreadsOption},
      {{"nice -n 19 chuhe-train selfplay -o data --seed 7 --masters games",
        "Play on spare processor time until stopped."}},
      [](Arguments& arguments) {
        return with_game(cli::get_game(arguments), [&]<Game G>() { return run_selfplay<G>(arguments); });
      }};
}

cli::Command distil_command() {
  return {"distil",
          "Store a network's own scores as shards, for one of another shape to learn from.",
          "PATH...",
          "It labels lines of ten random moves, which start from the games in the paths: record files of any format, "
          "shards, or folders of either. You can kill it at any time, and resume with the same command.",
          {{"output", "DIR", "the folder of the shards", 'o'},
           {"lines", "N", "total lines, counting those of earlier runs (default: 5000000)"},
           {"network", "FILE", "the teacher (default: embedded)"},
           kEncodingOption,
           cli::kGameOption,
           kSeedOption,
           kThreadsOption},
          {{"chuhe-train distil games -o lessons", "Label 50 million positions with the shipped network."}},
          [](Arguments& arguments) {
            return with_game(cli::get_game(arguments), [&]<Game G>() { return run_distil<G>(arguments); });
          }};
}

cli::Command export_command() {
  return {"export",
          "Write the positions of shards as text, for other trainers.",
          "SHARD|DIR...",
          "A line is `FEN | SCORE | RESULT`. The score is in centipawns, and the result is 1.0, 0.5 or 0.0, or * if "
          "there is none. "
          "Both are from Red's or White's side.",
          {{"output", "FILE", "where to write (default: the standard output)", 'o'},
           {"all", "", "also write the positions that are not quiet: checks, captures and mates"},
           cli::kGameOption},
          {{"chuhe-train export data -o positions.txt", "Write the positions that training would use."}},
          [](Arguments& arguments) {
            return with_game(cli::get_game(arguments), [&]<Game G>() { return run_export<G>(arguments); });
          }};
}

}  // namespace chuhe::train
