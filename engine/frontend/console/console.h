#pragma once

#include "engine/frontend/console/view.h"
#include "engine/frontend/core/engine_slot.h"
#include "engine/frontend/core/event_queue.h"

namespace chuhe::engine {

/// A game against the engine in a terminal.
class Console {
 public:
  Console(EngineSlot& engine, EventQueue& events, const Output& output, Terminal terminal);

  /// Serves until `quit` or the end of input, or until a host asks for a protocol, which is then returned.
  std::optional<protocol::Handshake> run();
  /// The game on the board, unless the last position was refused.
  Result<AnyGame> game() const { return position_error_ ? fail(*position_error_) : Result<AnyGame>(game_); }

 private:
  using Text = std::string_view;

  /// A console command, and its line in `help`.
  struct Command {
    Text name;
    Text arguments;
    Text help;  // empty for a synonym
    Result<> (Console::*action)(Text);
    Text chinese;  // more names, which every language accepts, with spaces between
  };
  static std::span<const Command> commands();

  void report_notices();
  Result<> execute(Text line);

  Result<> play_typed_move(Text text);
  Result<> undo(Text /*unused*/);
  Result<> hint(Text /*unused*/);
  Result<> go(Text arguments);
  Result<> new_game(Text side);
  Result<> choose_game(Text name);
  Result<> fen(Text text);
  Result<> position(Text text);
  Result<> ask_engine(Text text);
  Result<> explain_evaluation(Text kind);
  Result<> run_bench(Text arguments);
  Result<> manual(Text /*unused*/);
  Result<> set_time(Text seconds);
  Result<> set_depth(Text plies);
  Result<> set_option(Text text);
  Result<> set_notation(Text name);
  Result<> set_pieces(Text script);
  Result<> board(Text /*unused*/);
  Result<> flip(Text /*unused*/);
  Result<> list_moves(Text /*unused*/) { return reply(view_.legal_moves(game_)); }
  Result<> history(Text /*unused*/) { return reply(view_.history(game_)); }
  Result<> help(Text /*unused*/);
  Result<> ready(Text /*unused*/) { return reply("readyok"); }
  Result<> quit(Text /*unused*/);

  Result<> set_position(Text text);
  Result<> play_without_reply(Text text);
  /// Takes over a new game, or records why it was refused.
  Result<> load_game(const Result<AnyGame>& game);
  Result<> require_position() const;
  Result<> require_game_in_progress() const;
  Result<> play_engine_move(const Limits& limits);
  /// The engine's move, from the book or a search, and its description for the user.
  std::pair<AnyMove, std::string> choose(Limits limits);
  AnyLine think(Limits limits, const std::optional<AnyMoves>& allowed);
  Text example_moves() const;
  void show() { output_(view_.board(game_, engine_->judge(game_))); }
  void print_line(Text line) { output_(std::string(line) + '\n'); }
  /// Prints the line, as a command that has succeeded.
  Result<> reply(Text line) {
    print_line(line);
    return {};
  }

  EngineSlot& engine_;
  EventQueue& events_;
  const Output& output_;
  bool interactive_;

  AnyGame game_;
  std::optional<Error> position_error_;              // why the last position was refused
  std::optional<Color> engine_side_ = Color::Black;  // none after `manual`
  ConsoleView view_;
  Limits limits_{.move_time = Milliseconds(1000)};
  bool quitting_ = false;
};

}  // namespace chuhe::engine
