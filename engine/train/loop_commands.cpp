// The commands that run the training loop, and show its record.

#include "common/cli/progress.h"
#include "engine/train/commands.h"
#include "engine/train/loop/loop.h"
#include "engine/train/loop/plot.h"
#include "engine/train/options.h"

namespace chuhe::train {
namespace {

Recipe get_recipe(Arguments& arguments) {
  Recipe recipe;
  const auto read = [&](std::string_view name, std::int64_t& value, std::int64_t least, std::int64_t most) {
    value = arguments.integer(name, least, most).value_or(value);
  };
  read("seed", recipe.seed, 0, kAnyCount);
  read("games", recipe.games, 300, 1'000'000'000);
  read("nodes", recipe.nodes, 1, 100'000'000);
  read("window", recipe.window, 1, 10'000);
  read("epochs", recipe.epochs, 1, 100'000);
  read("batch", recipe.batch, 1, 1 << 20);
  read("match-games", recipe.match_games, 2, 100'000'000);
  read("match-nodes", recipe.match_nodes, 1, 100'000'000);
  recipe.rate = arguments.decimal("rate", 0, 1).value_or(recipe.rate);
  recipe.decay = arguments.decimal("decay", 0, 1).value_or(recipe.decay);
  recipe.result_share = arguments.decimal("result-share", 0, 1).value_or(recipe.result_share);
  return recipe;
}

std::string generation_line(const Generation& made) {
  const rating::Estimate gain = rating::estimate(made.results).value_or(rating::Estimate());
  return fmt::format(
      "generation {}: {}, loss {:.6f} to {:.6f}; {}-{}-{} against {}, Elo {:+.0f} ({:+.0f} to {:+.0f}); {}\n",
      made.number, cli::count_of(made.positions, "position"), made.loss_before, made.loss_after, made.results.wins,
      made.results.draws, made.results.losses, made.parent, gain.elo, gain.low, gain.high,
      made.promoted == true ? "promoted" : "not promoted");
}

template <Game G>
Result<int> run_loop_command(Arguments& arguments) {
  LoopPlan<G> plan{.folder = required_output(arguments),
                   .first = arguments.get("from", find_network<G>).value_or(nullptr),
                   .generations = arguments.integer("generations", 0, kAnyCount).value_or(kAnyCount),
                   .recipe = get_recipe(arguments),
                   .threads = int(cli::get_threads(arguments))};
  if (arguments.fault()) return fail(*arguments.fault());
  const Result<MasterGames<G>> masters = get_masters<G>(arguments);
  if (!masters) return fail(masters.error());
  int status = report(masters->rejects);
  plan.masters = masters->games;
  plan.recipe.masters = std::uint32_t(mix_games<G>(0, plan.masters));

  cli::Progress progress;
  const LoopListener listener{.on_progress = [&](const auto& describe) { progress.update(describe); },
                              .on_reject =
                                  [&](const Error& reject) {
                                    progress.message(reject.message);
                                    status = kExitSomeRejected;
                                  },
                              .on_generation =
                                  [&](const Generation& made) {
                                    progress.clear();
                                    return cli::write_output("-", generation_line(made));
                                  }};
  return run_loop(plan, listener).map([&] { return status; });
}

Result<int> run_plot(Arguments& arguments) {
  if (arguments.operands().size() != 1) return arguments.usage_error("name the folder of one loop");
  const std::string& operand = arguments.operands().front();
  const std::string path = cli::is_folder(operand) ? fmt::format("{}/{}", operand, kLoopDatabase) : operand;
  const std::optional<std::string> output = arguments.value("output");
  if (output && output != "-" && !to_lower(*output).ends_with(".svg"))
    return arguments.usage_error("--output: the plot is an SVG, so its name ends in .svg");
  auto generations = GenerationStore::open(path, store::Access::Read).and_then([](auto store) { return store.load(); });
  if (!generations) return fail(generations.error());
  std::erase_if(*generations, [](const Generation& made) { return !made.promoted; });
  if (generations->empty()) return fail("{}: no generation is finished yet", printable(path));
  std::string text;
  for (const Generation& made : *generations) text += generation_line(made);
  return cli::write_output(output.value_or("-"), output ? plot_generations(*generations) : text).map([] {
    return kExitDone;
  });
}

}  // namespace

cli::Command loop_command() {
  return {"loop",
          "Make stronger networks, generation after generation.",
          "",
          "In each generation the best network plays itself, is trained on those and recent games, and is replaced if "
          "the trained one beats it. The best is always DIR/best.net. It may be killed at any time: the same command "
          "goes on. Changed settings hold from the next generation, but --masters can change only between two.",
          {{"output", "DIR", "the folder of the loop", 'o'},
           {"generations", "N", "in all, with those of earlier runs (default: until it is stopped)"},
           {"from", "FILE", "the first network, whose shape all will have (default: embedded)"},
           kMastersOption,
           {"games", "N", "of self-play in a generation, at least 300 (default: 50000)"},
           {"nodes", "N", "for each move of self-play (default: 2000)"},
           {"window", "N", "train on the games of so many generations (default: 4)"},
           {"epochs", "N", "passes over the data (default: 3)"},
           {"batch", "N", "positions in a step (default: 4096)"},
           {"rate", "X", "the peak learning rate (default: 0.0005)"},
           {"decay", "X", "weight decay (default: 0.05)"},
           {"result-share", "X", "the game result's share of the target, beside the score's (default: 0.15)"},
           {"match-games", "N", "at most, if the sequential test does not decide (default: 2000)"},
           {"match-nodes", "N", "for each move of the match (default: 5000)"},
           cli::kGameOption,
           kSeedOption,
           kThreadsOption},
          {{"nice -n 19 chuhe-train loop -o climb --masters lines.tsv", "Improve the shipped network until stopped."}},
          for_game<run_loop_command<Xiangqi>, run_loop_command<Chess>>};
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
