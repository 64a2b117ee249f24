// Measures the steps between Chuhe's levels of skill, and where the lowest one stands.
#include "common/cli/command_line.h"
#include "common/cli/output.h"
#include "common/client/detect.h"
#include "common/core/random.h"
#include "common/core/strings.h"
#include "common/rules/judge.h"

namespace chuhe {
namespace {

using Line = History<Xiangqi>;
using Engine = client::Engine<Xiangqi>;

constexpr int kTopLevel = 20;
constexpr int kOpeningPlies = 8;

/// Without an engine it moves at random.
struct Player {
  std::string name;
  std::optional<Engine> engine;
  client::Request<Xiangqi> request;
  Random random{1};

  Result<> start_game() {
    const auto ready = engine ? engine->new_game() : client::EngineResult<>();
    return ready ? Result<>() : fail("{} {}", name, ready.error().message);
  }

  Result<> move(Line& game) {
    if (!engine) {
      const MoveList<Xiangqi> moves = game.current().legal_moves();
      game.push(moves[random.below(moves.size())]);
      return {};
    }
    const auto answer = engine->search(game, request);
    if (!answer || !answer->move) return fail("{} {}", name, answer ? "gave no move" : answer.error().message);
    game.push(answer->move);
    return {};
  }
};

Result<Player> hire(std::string name, std::span<const std::string> words, const client::Request<Xiangqi>& request,
                    std::initializer_list<protocol::SetOption> options) {
  auto engine = client::parse_engine(words).and_then(client::start_engine<Xiangqi>);
  if (!engine) return fail(engine.error());
  for (const protocol::SetOption& option : options)
    if (const auto set = engine->set_option(option); !set) return fail("{}: {}", name, set.error().message);
  return Player{std::move(name), std::move(*engine), request};
}

/// Every game is played to its end by the rules, and every opening with both colours.
Result<> play_match(Player& first, Player& second, Player& book, int games) {
  int wins = 0;
  int draws = 0;
  Line opening;
  for (int number = 0; number < games; ++number) {
    const Color side = number % 2 == 0 ? Color::Red : Color::Black;
    if (side == Color::Red) opening = Line();
    Result<> done = first.start_game().and_then([&] { return second.start_game(); });
    while (done && opening.plies() < kOpeningPlies) done = book.move(opening);
    Line game = opening;
    while (done && !judge(game).over()) done = (game.current().side_to_move() == side ? first : second).move(game);
    if (!done) return done;
    wins += int(judge(game).outcome == win_for(side));
    draws += int(judge(game).outcome == Outcome::Draw);
  }
  return cli::write_output("-", fmt::format("{} against {}: {}-{}-{}, {:.1f} %\n", first.name, second.name, wins, draws,
                                            games - wins - draws, (100.0 * wins + 50.0 * draws) / games));
}

Result<int> measure(cli::Arguments& arguments) {
  const int games = int(arguments.integer("games", 1, 1'000'000).value_or(200));
  const std::int64_t top_nodes = arguments.integer("nodes", 1, 1'000'000'000).value_or(10'000);
  if (arguments.operands().empty()) arguments.refuse("name the levels to measure");
  if (arguments.fault()) return fail(*arguments.fault());
  const auto level = [&](std::int64_t skill) {
    return hire(fmt::format("level {}", skill), arguments.values("engine"),
                {.nodes = skill == kTopLevel ? top_nodes : 1'000'000'000},
                {{"OwnBook", "false"}, {"Skill Level", std::to_string(skill)}});
  };
  Result<Player> book = hire("the book", arguments.values("engine"), {.depth = 4}, {{"OwnBook", "true"}});
  if (!book) return fail(book.error());

  for (const std::string& operand : arguments.operands()) {
    const Result<std::int64_t> skill = parse_integer(operand, 0, kTopLevel);
    if (!skill) return fail(skill.error());
    Result<Player> first = level(*skill);
    Result<Player> second = arguments.has("peer")
                                ? hire("the peer", arguments.values("peer"), {.depth = 2}, {{"usebook", "false"}})
                            : *skill < 2 ? Player{.name = "a random mover"}
                                         : level(*skill - 2);
    if (!first || !second) return fail((first ? second : first).error());
    if (const Result<> played = play_match(*first, *second, *book, games); !played) return fail(played.error());
  }
  return kExitDone;
}

}  // namespace
}  // namespace chuhe

int main(int argc, char** argv) {
  const chuhe::cli::Command command{
      .name = "chuhe-levels",
      .summary = "Measure Chuhe's levels of skill by matches.",
      .operands = "LEVEL...",
      .description = "Each level plays the one two below it; 0 and 1 play a random mover. Openings come from the book.",
      .options = {{"engine", "CMD", "the engine (default: chuhe)", 0, true},
                  {"peer", "CMD", "play this UCCI engine at depth 2 instead", 0, true},
                  {"games", "N", "in each match (default: 200)"},
                  {"nodes", "N", "for a move of level 20, which has no limit of its own (default: 10000)"}},
      .examples = {{"chuhe-levels $(seq 0 20)", "Measure every step."},
                   {"chuhe-levels 0 --peer ./ELEEYE.EXE", "Set the lowest level against ElephantEye."}},
      .run = chuhe::measure};
  return chuhe::cli::run(command, command.name, std::vector<std::string>(argv + 1, argv + argc));
}
