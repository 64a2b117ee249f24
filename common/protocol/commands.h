#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "common/core/result.h"

// What a host tells an engine. Moves and FENs stay text here, since only a game can judge them.
namespace chuhe::protocol {

/// The protocols that a host chooses by its first command.
enum class Protocol : std::uint8_t { Ucci, Uci, XBoard };

using Words = std::vector<std::string>;

/// `ucci`, `uci` or `xboard`.
struct Handshake {
  Protocol protocol;
};
/// `isready`.
struct IsReady {};
/// `ucinewgame`.
struct NewGame {};
/// `setoption`, in either protocol's form.
struct SetOption {
  std::string name;
  std::string value;
};
/// `position`.
struct SetPosition {
  std::optional<std::string> fen;  ///< none for the start position; it may end in a host's remarks
  Words moves;
  std::string remarks;  ///< the words between `startpos` and `moves`
};
/// UCCI's `probe`: asks for a position's entry in the transposition table.
struct Probe {
  SetPosition position;
};
/// UCCI's `banmoves`: moves that the engine may not play in this position.
struct BanMoves {
  Words moves;
};

/// One side's time and increment in a `go`.
struct Clock {
  std::optional<double> time;
  std::optional<double> increment;
};

/// `go`, with the keywords of both protocols, since hosts mix them.
struct Go {
  bool ponder = false;
  bool draw_offered = false;
  bool infinite = false;
  std::optional<std::int64_t> depth;
  std::optional<std::int64_t> nodes;
  std::optional<std::int64_t> mate;
  std::optional<std::int64_t> perft;
  std::optional<std::int64_t> moves_to_go;
  std::optional<std::int64_t> opponent_moves_to_go;
  std::optional<double> move_time;  ///< in milliseconds
  Clock white, black;               ///< in milliseconds
  Clock own, opponent;              ///< in the unit agreed by `usemillisec`
  std::optional<Words> search_moves;
  std::vector<Error> faults;  ///< one for each value that could not be read
  Words skipped;              ///< unknown words
};

/// `ponderhit`.
struct PonderHit {
  bool draw_offered = false;
};
/// UCI's `register`.
struct Register {
  bool later = false;
};
/// `stop`.
struct Stop {};
/// `quit`.
struct Quit {};
/// Pikafish's `d`.
struct ShowBoard {};
/// Pikafish's `eval`.
struct ShowEvaluation {};
/// Pikafish's `flip`: each side gets the other's position, and its turn.
struct Flip {};
/// Pikafish's `bench [HASH [THREADS [LIMIT [POSITIONS [UNIT]]]]]`.
struct Bench {
  enum class Unit : std::uint8_t { Depth, Nodes, MoveTime, Perft, Eval };

  std::optional<std::string> hash;  ///< this and `threads` are checked when the options are set
  std::optional<std::string> threads;
  std::optional<std::int64_t> limit;
  std::string positions = "default";  ///< or `current`, or a file
  Unit unit = Unit::Depth;
  std::optional<Error> fault;
};
/// A line without a command.
struct Unknown {
  std::string text;
};

using Command = std::variant<Unknown, Handshake, IsReady, NewGame, SetOption, SetPosition, Probe, BanMoves, Go,
                             PonderHit, Register, Stop, Quit, ShowBoard, ShowEvaluation, Flip, Bench>;

/// Whether the line starts with `#`, `;` or `//`. Such a line is skipped whole, as it may name a command.
bool is_comment(std::string_view line);

/// Reads the text after `position`.
SetPosition parse_set_position(std::string_view text);

/// Reads the words after `bench`.
Bench parse_bench(std::span<const std::string_view> words);

/// Reads a line of UCCI or UCI, in any letter case. Unknown words are skipped.
Command parse_command(std::string_view line);

}  // namespace chuhe::protocol
