#pragma once

#include <deque>

#include "common/notation/move_text.h"
#include "engine/frontend/engine.h"
#include "engine/frontend/output.h"

namespace chuhe::engine {

struct Terminal {
  bool interactive = false;  ///< a person is typing: greet, prompt, and listen while thinking
  bool color = false;
};

/// A game against the engine in a terminal.
template <Game G>
class Console {
 public:
  Console(Engine<G>& engine, Inbox& inbox, const Output& output, Terminal terminal)
      : engine_(engine), inbox_(inbox), output_(output), terminal_(terminal) {}

  /// Serves until `quit` or the end of input, or until a host asks for a protocol, which is then returned.
  std::optional<protocol::Handshake> run();
  /// The game on the board, unless the last position was refused.
  Result<History<G>> game() const { return refusal_ ? fail(*refusal_) : Result<History<G>>(game_); }

 private:
  using Move = typename G::Move;
  using Text = std::string_view;

  struct Command {
    Text name;
    Text arguments;
    Text help;  // empty for a synonym
    Result<> (Console::*action)(Text);
  };
  static std::span<const Command> commands();

  struct Choice {
    Move move;
    std::string description;
  };

  Event next_event();
  void tell_notices();
  Result<> obey(Text line);

  Result<> play_typed_move(Text text);
  Result<> undo(Text /*unused*/);
  Result<> hint(Text /*unused*/);
  Result<> go(Text arguments);
  Result<> new_game(Text side);
  Result<> fen(Text text);
  Result<> position(Text text);
  Result<> manual(Text /*unused*/);
  Result<> set_time(Text seconds);
  Result<> set_depth(Text plies);
  Result<> set_option(Text text);
  Result<> set_notation(Text name);
  Result<> board(Text /*unused*/);
  Result<> flip(Text /*unused*/);
  Result<> list_moves(Text /*unused*/);
  Result<> history(Text /*unused*/);
  Result<> help(Text /*unused*/);
  Result<> ready(Text /*unused*/);
  Result<> quit(Text /*unused*/);

  Result<> check_playable() const;
  Result<> engine_moves(const Limits& limits);
  Choice choose(const Limits& limits);
  Line<G> think(Limits limits);
  std::string describe_line(const Line<G>& line) const;
  std::string spell(const Position<G>& pos, Move move) const;
  void show();
  void say(Text line) { output_(std::string(line) + '\n'); }

  Engine<G>& engine_;
  Inbox& inbox_;
  const Output& output_;
  Terminal terminal_;

  History<G> game_;
  std::optional<Error> refusal_;
  std::optional<Color> engine_side_ = Color::Black;
  Color viewer_ = Color::White;
  Notation notation_ = Notation::Chinese;  // shown beside ICCS
  Limits level_{.move_time = Milliseconds(1000)};
  std::deque<Event> typed_ahead_;
  bool quitting_ = false;
};

}  // namespace chuhe::engine
