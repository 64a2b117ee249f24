#include "engine/frontend/console/script.h"

#include <cmath>

#include "common/core/strings.h"

namespace chuhe::engine {

Result<std::string> ScriptCommands::run(std::string_view text) {
  struct Subcommand {
    std::string_view name;
    int min_depth;
    int max_depth;
    std::string (ScriptCommands::*run)(int);
  };
  constexpr Subcommand kSubcommands[] = {{"eval", 0, kMaxDepth, &ScriptCommands::evaluate},
                                         {"moves_eval", 1, kMaxDepth, &ScriptCommands::evaluate_moves},
                                         {"play_best", 1, kMaxDepth, &ScriptCommands::play_best},
                                         {"perft", 0, kMaxPerftDepth, &ScriptCommands::count}};
  const std::vector<std::string_view> words = split_words(text);
  for (const Subcommand& subcommand : kSubcommands) {
    if (words.size() != 2 || !equal_ignoring_case(words[0], subcommand.name)) continue;
    const Result<std::int64_t> depth = parse_integer(words[1], subcommand.min_depth, subcommand.max_depth);
    if (!depth) return fail("The depth {}", depth.error().message);
    if (subcommand.run == &ScriptCommands::evaluate_moves && engine_->judge(game_).over())
      return fail("The game is over: {}", to_string(engine_->judge(game_).outcome));
    engine_->new_game();
    return (this->*subcommand.run)(int(*depth));
  }
  return fail("`engine` takes eval, moves_eval, play_best or perft, and a depth");
}

std::string ScriptCommands::evaluate(int depth) {
  if (const GameStatus status = engine_->judge(game_); status.over()) {
    const Score win = status.reason == Reason::Checkmate || status.reason == Reason::Stalemate ? kMate : kRuleWin;
    if (status.outcome == Outcome::Draw) return "0\n";
    return fmt::format("{}\n", status.outcome == Outcome::WhiteWins ? win : -win);
  }
  const Score score = depth == 0 ? engine_->evaluate(game_) : think_({.depth = depth}, std::nullopt).score;
  return fmt::format("{}\n", game_.side_to_move() == Color::White ? score : -score);
}

std::string ScriptCommands::evaluate_moves(int depth) {
  constexpr double kTemperature = 100;  // centipawns for a factor of e
  std::vector<AnyLine> lines;
  for (const AnyMove move : game_.legal_moves()) lines.push_back(think_({.depth = depth}, AnyMoves{move}));
  std::ranges::stable_sort(lines, std::greater(), &AnyLine::score);

  const auto weight = [&](const AnyLine& line) { return std::exp((line.score - lines.front().score) / kTemperature); };
  double total = 0;
  for (const AnyLine& line : lines) total += weight(line);
  std::string text;
  for (const AnyLine& line : lines)
    text += fmt::format("{} {} {:.6f}\n", game_.coordinates(line.moves.front()), line.score, weight(line) / total);
  return text;
}

std::string ScriptCommands::play_best(int depth) {
  std::string text;
  if (!engine_->judge(game_).over()) {
    const AnyMove best = think_({.depth = depth}, std::nullopt).moves.front();
    text = game_.coordinates(best) + '\n';
    game_.push(best);
  }
  const GameStatus status = engine_->judge(game_);
  return status.over() ? fmt::format("{}{}\n", text, to_string(status.outcome)) : text;
}

}  // namespace chuhe::engine
