// The commands that run the training loop, and show its results.

#include "common/cli/progress.h"
#include "engine/train/cli/commands.h"
#include "engine/train/cli/options.h"
#include "engine/train/gpu/device.h"
#include "engine/train/loop/loop.h"
#include "engine/train/loop/plot.h"

namespace chuhe::train {
namespace {

GenerationSettings get_generation_settings(Arguments& arguments, bool plays_on_gpu) {
  GenerationSettings settings{.training = get_training_options(arguments, 1), .on_gpu = plays_on_gpu};
  if (plays_on_gpu) settings.games = 1'000'000;
  const auto read = [&](std::string_view name, std::int64_t& value, std::int64_t least, std::int64_t most) {
    value = arguments.integer(name, least, most).value_or(value);
  };
  read("seed", settings.seed, 0, kUnlimited);
  read("games", settings.games, 300, 1'000'000'000);
  read("nodes", settings.nodes, 1, 100'000'000);
  read("window", settings.window, 1, 10'000);
  read("match-games", settings.match_games, 2, 100'000'000);
  read("match-nodes", settings.match_nodes, 1, 100'000'000);
  return settings;
}

std::string generation_line(const Generation& generation) {
  const rating::Estimate gain = rating::estimate(generation.results).value_or(rating::Estimate());
  return tr("generation {}: {}, loss {:.6f} to {:.6f}; {}-{}-{} against {}, Elo {:+.0f} ({:+.0f} to {:+.0f}); {}",
            generation.number, positions_text(generation.positions), generation.loss_before, generation.loss_after,
            generation.results.wins, generation.results.draws, generation.results.losses, generation.parent, gain.elo,
            gain.low, gain.high,
            !generation.promoted   ? tr("undecided so far")
            : *generation.promoted ? tr("promoted")
                                   : tr("not promoted"));
}

template <Game G>
Result<int> run_loop_command(Arguments& arguments) {
  const auto start = std::chrono::steady_clock::now();
  const bool plays_on_gpu = arguments.has("gpu") && std::same_as<G, Xiangqi>;
  LoopPlan<G> plan{.folder = required_output(arguments),
                   .first = arguments.get("from", network_named<G>).value_or(nullptr),
                   .generations = arguments.integer("generations", 0, kUnlimited).value_or(kUnlimited),
                   .settings = get_generation_settings(arguments, plays_on_gpu),
                   .threads = int(cli::get_threads(arguments)),
                   .trains_on_gpu = arguments.has("gpu"),
                   .time_limit = get_time_limit(arguments)};
  const Result<GamesRead<G>> masters = get_games<G>(arguments, arguments.values("masters"));
  if (!masters) return fail(masters.error());
  int status = masters->exit_status;
  plan.masters = masters->games;
  plan.settings.masters_hash = std::uint32_t(hash_games<G>(0, plan.masters));

  const auto device = plays_on_gpu ? gpu::Device::open() : nullptr;
  if (!device) return fail(device.error());
  plan.device = device->get();
  if (const Result<> found = announce_torch_device(arguments); !found) return fail(found.error());
  plan.time_limit -= std::chrono::steady_clock::now() - start;

  cli::Progress progress;
  const LoopListener listener{.on_progress = [&](const auto& describe) { progress.update(describe); },
                              .on_reject =
                                  [&](const Error& reject) {
                                    progress.message(reject.message);
                                    status = kExitSomeRejected;
                                  },
                              .on_generation =
                                  [&](const Generation& generation) {
                                    progress.clear();
                                    return cli::write_output("-", generation_line(generation) + '\n');
                                  }};
  const Result<std::optional<Generation>> best = run_loop(plan, listener);
  progress.clear();
  if (!best) return fail(best.error());
  if (!arguments.has("minutes")) return status;
  const std::string summary = *best ? tr("{}/best.net is {}", printable(plan.folder), generation_line(**best))
                                    : tr("{}/best.net is the first network", printable(plan.folder));
  return cli::write_output("-", summary + '\n').map([&] { return status; });
}

Result<int> run_plot(Arguments& arguments) {
  if (arguments.operands().size() != 1) return arguments.usage_error(tr("name the folder of one loop"));
  const std::string& operand = arguments.operands().front();
  const std::string path = cli::is_folder(operand) ? fmt::format("{}/{}", operand, kLoopDatabase) : operand;
  const std::optional<std::string> output = arguments.value("output");
  if (output && output != "-" && !to_lower(*output).ends_with(".svg"))
    return arguments.usage_error(tr("--output: the plot is an SVG, so its name ends in .svg"));
  auto generations = GenerationStore::open(path, store::Access::Read).and_then([](auto store) { return store.load(); });
  if (!generations) return fail(generations.error());
  std::erase_if(*generations, [](const Generation& generation) { return !generation.promoted; });
  if (generations->empty()) return fail("{}: no generation is finished yet", printable(path));
  std::string text;
  for (const Generation& generation : *generations) text += generation_line(generation) + '\n';
  return cli::write_output(output.value_or("-"), output ? plot_generations(*generations) : text).map([] {
    return kExitDone;
  });
}

}  // namespace

cli::Command loop_command() {
  return {
      "loop",
      "Repeat self-play, training and a gating match, to make stronger networks.",
      "",
      "In each generation the best network plays itself, and a copy is trained on the recent games. The copy becomes "
      "DIR/best.net if it wins a gating match. You can kill the loop at any time, and resume with the same command. "
      "Changed settings apply from the next generation. An unfinished generation needs the same --masters.",
      with_training_options(
          {{"output", "DIR", "the folder of the loop", 'o'},
           {"generations", "N", "total generations, counting those of earlier runs (default: no limit)"},
           {"minutes", "X", "end within this time; the last generation is shortened to fit"},
           {"gpu", "", "play and train on the GPU"},
           {"from", "FILE", "the first network (default: embedded)"},
           kMastersOption,
           kEncodingOption,
           {"games", "N", "self-play games in a generation, at least 300 (default: 50000, or 1000000 on the GPU)"},
           {"nodes", "N", "soft node limit for each move of self-play (default: 1000)"},
           {"window", "N", "train on the games of the last N generations (default: 4)"},
           {"match-games", "N", "the most games of a gating match; its SPRT may stop sooner (default: 2000)"},
           {"match-nodes", "N", "nodes for each move of a gating match, or about that on a clock (default: 5000)"}}),
      {{"nice -n 19 chuhe-train loop -o climb --masters games", "Improve the shipped network until stopped."},
       {"chuhe-train loop -o climb --masters games --gpu --minutes 9", "Use a GPU for nine minutes."}},
      [](Arguments& arguments) {
        return with_game(cli::get_game(arguments), [&]<Game G>() { return run_loop_command<G>(arguments); });
      }};
}

cli::Command plot_command() {
  return {"plot",
          "Show the loss and Elo of a loop's generations.",
          "DIR",
          "It works while the loop runs.",
          {{"output", "FILE", "the SVG to write (default: a line of text for each generation)", 'o'}},
          {{"chuhe-train plot climb -o climb.svg", "Draw the progress."}},
          run_plot};
}

}  // namespace chuhe::train
