#pragma once

#include <chrono>

#include "common/protocol/replies.h"

// The engine's side of XBoard's protocol 2. The host's side is in host.h.
namespace chuhe::protocol::xboard {

using Time = std::chrono::milliseconds;

/// The commands that need no argument.
enum class SimpleCommand : std::uint8_t {
  Ignored,
  Protover,
  New,
  Force,
  Go,
  PlayOther,
  White,
  Black,
  Edit,
  MoveNow,
  Undo,
  Remove,
  Draw,
  Result,
  Post,
  NoPost,
  Hard,
  Easy,
  Analyze,
  Exit,
  Status,
  Hint,
  Book,
  Computer,
  Quit,
};

/// `variant`.
struct Variant {
  std::string name;
};
/// A move, with or without `usermove`.
struct UserMove {
  std::string move;
};
/// `setboard`.
struct SetBoard {
  std::string fen;
};
/// `level`: the time control.
struct Level {
  int moves = 0;  ///< in a period; 0 for the whole game
  Time period{};
  Time increment{};
};
/// `st`.
struct TimePerMove {
  Time time{};
};
/// `sd`.
struct DepthLimit {
  int plies = 0;
};
/// `nps`: time is measured in nodes, at this rate.
struct NodeRate {
  std::int64_t per_second = 0;
};
/// `time`: what is left on the engine's clock.
struct TimeLeft {
  Time time{};
};
/// `ping`.
struct Ping {
  std::string token;
};
/// `exclude` and `include`.
struct RootMove {
  bool included = false;
  std::string move;  ///< or `all`
};
/// A line that is no valid command.
struct Malformed {
  std::string fault;
};

/// `memory`, `cores` and `egtpath syzygy` are the options `Hash`, `Threads` and `SyzygyPath`.
using Command = std::variant<SimpleCommand, Variant, UserMove, SetBoard, Level, TimePerMove, DepthLimit, NodeRate,
                             TimeLeft, Ping, SetOption, RootMove, Malformed>;

/// Whether a host opens this protocol with the line.
bool is_handshake(std::string_view line);
Command parse_command(std::string_view line);

/// A line between `edit` and its end.
struct EditStep {
  enum class Kind : std::uint8_t { Clear, SwitchColor, Place, End };

  Kind kind = Kind::End;
  char piece = 0;  ///< in lower case; `x` empties the square
  char file = 0;
  char rank = 0;
};

std::optional<EditStep> parse_edit_step(std::string_view line);

/// The whole answer to `protover`.
std::vector<std::string> feature_lines(const Identity& identity, const std::vector<OptionDeclaration>& options);

/// The answer to `.` in analysis.
struct Status {
  std::int64_t milliseconds = 0;
  std::uint64_t nodes = 0;
  CurrentMove current;
  int moves = 0;  ///< at the root
};
/// A claim of the result, such as `1-0 {White wins by checkmate}`.
struct GameOver {
  std::string result;
  std::string reason;
};
/// `Illegal move: MOVE`.
struct IllegalMove {
  std::string move;
};
/// `Error (FAULT): COMMAND`.
struct Refusal {
  std::string fault;
  std::string command;
};
/// Text for the host's log (`#`), or for a dialog box (`tellusererror`).
struct Remark {
  enum class Kind : std::uint8_t { ForLog, Error };

  Kind kind = Kind::ForLog;
  std::string text;
};

std::string to_line(const SearchInfo& info);
std::string to_line(const Status& status);
std::string to_line(const GameOver& over);
std::string to_line(const IllegalMove& illegal);
std::string to_line(const Refusal& refusal);
std::string to_line(const Remark& remark);

}  // namespace chuhe::protocol::xboard
