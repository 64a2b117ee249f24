// The command that trains the policy network.

#include "common/cli/progress.h"
#include "engine/train/cli/commands.h"
#include "engine/train/cli/options.h"
#include "engine/train/policy/policy_fit.h"
#include "engine/train/policy/policy_samples.h"

namespace chuhe::train {
namespace {

Result<int> run_policy(Arguments& arguments) {
  PolicyPlan plan;
  const std::string output = required_output(arguments);
  plan.games = arguments.integer("games", 2, 100'000).value_or(plan.games);
  plan.nodes = arguments.integer("nodes", 200, 100'000'000).value_or(plan.nodes);
  plan.seed = arguments.integer("seed", 0, kUnlimited).value_or(plan.seed);
  plan.threads = int(cli::get_threads(arguments));
  plan.evaluation.network = engine::embedded_network<Xiangqi>();
  const int epochs = int(arguments.integer("epochs", 1, 100).value_or(2));
  protect_training_files(arguments, output, {".policy"});
  protect_inputs(arguments, output, arguments.values("masters"));
  const Result<GamesRead<Xiangqi>> masters = get_games<Xiangqi>(arguments, arguments.values("masters"));
  if (!masters) return fail(masters.error());
  plan.masters = masters->games;

  cli::Progress progress;
  Result<PolicySamples> samples =
      sample_searches(plan, [&](std::uint64_t games) { progress.update([&] { return games_text(games); }); });
  progress.clear();
  if (!samples) return fail(samples.error());
  if (samples->training.empty() || samples->held_out.empty()) return fail("the games gave too few nodes to learn from");
  cli::print_message(tr("{}: {} to train on, {} held out", games_text(plan.games),
                        positions_text(samples->training.size()), samples->held_out.size()));

  Random random(plan.seed);
  const auto network = fit_policy(samples->training, epochs, random);
  const std::string line =
      tr("held-out loss {:.5f}, against {:.5f} for the built-in policy", policy_loss(*network, samples->held_out),
         policy_loss(engine::embedded_policy(), samples->held_out));
  return cli::write_output(output, to_bytes(*network))
      .and_then([&] { return cli::write_output("-", line + '\n'); })
      .map([&] { return masters->exit_status; });
}

}  // namespace

cli::Command policy_command() {
  return {"policy",
          "Train Xiangqi's policy network, which orders, reduces and prunes moves.",
          "",
          "It plays games, and learns from nodes of their searches which moves beat alpha. The samples are kept in "
          "memory: about 2 MB for each game.",
          {{"output", "FILE", "the policy to write", 'o'},
           {"games", "N", "games to play (default: 1500)"},
           {"nodes", "N", "soft node limit for each move (default: 4000)"},
           {"epochs", "N", "passes over the samples (default: 2)"},
           kMastersOption,
           kEncodingOption,
           kSeedOption,
           kThreadsOption},
          {{"chuhe-train policy --masters games -o engine/nets/xiangqi.policy", "Train the policy of the next build."}},
          run_policy};
}

}  // namespace chuhe::train
