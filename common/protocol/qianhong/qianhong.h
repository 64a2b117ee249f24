#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/rules/xiangqi/position.h"

// The messages of Qianhong's engine protocol, V1.3, as both sides spell and read them.
namespace chuhe::protocol::qianhong {

using Move = Xiangqi::Move;

inline constexpr int kLongestList = 20'000;

/// What `-info` prints.
struct Info {
  /// An entry of the engine's menu of levels.
  struct Level {
    int number = 0;
    std::string text;
  };

  std::string name;
  std::vector<Level> levels;
  bool undoes = true;
  bool hints = true;
  bool takes_bans = true;
  bool ponders = true;
  bool takes_timeout = true;
  std::vector<std::string> remarks;
};

inline constexpr std::string_view kEndOfInfo = "ENDINFO";

/// Each line has its line end.
std::string to_text(const Info& info);
Result<Info> parse_info(std::span<const std::string> lines);

/// A command from Qianhong.
struct Command {
  /// `Screen` is an addition of ElephantEye's adapter.
  enum class Verb : std::uint8_t { Level, Fen, Play, Load, Ai, Abort, Quit, Undo, Hints, Ban, Ponder, Timeout, Screen };

  Verb verb = Verb::Abort;
  std::string argument;
  std::vector<Move> moves;  ///< of `Play`, `Load` and `Ban`; legal or not
};

/// One line, or several for a list; the last has no line end.
std::string to_text(const Command& command);

/// Puts commands together from their lines, in any letter case.
class CommandReader {
 public:
  /// Returns the commands that the line completes. A command in the middle of a list gives an error for the list first.
  std::vector<Result<Command>> take(std::string_view line);

 private:
  std::optional<Result<Command>> begin(std::string_view line);

  Result<Command> list_;
  int moves_due_ = 0;
};

/// A line from a Qianhong engine.
struct Reply {
  enum class Kind : std::uint8_t { Ok, Error, Aborted, Bye, EndOfHints, Choice, Other };

  Kind kind = Kind::Other;
  std::string text;  ///< what follows the word or the move
  Move move;
};

std::string to_line(const Reply& reply);
Reply parse_reply(std::string_view line);

/// A move as Qianhong writes it: `H2-E2`.
std::string spell(Move move);
/// A FEN as Qianhong writes it: with `H` and `E` for horse and elephant, and without the counters.
std::string spell(const Position<Xiangqi>& pos);

}  // namespace chuhe::protocol::qianhong
