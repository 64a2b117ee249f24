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

enum class Protocol : std::uint8_t { Ucci, Uci, XBoard };

using Words = std::vector<std::string>;

struct Handshake {
  Protocol protocol;
};
struct IsReady {};
struct NewGame {};
struct SetOption {
  std::string name;
  std::string value;
};
struct SetPosition {
  std::optional<std::string> fen;  ///< none for the start position; it may end in a host's remarks
  Words moves;
  std::string remarks;  ///< the words between `startpos` and `moves`
};
struct Probe {
  SetPosition position;
};
struct BanMoves {
  Words moves;
};

struct Clock {
  std::optional<double> time;
  std::optional<double> increment;
};

/// The keywords of both protocols, since hosts mix them.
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
  Clock white, black;               ///< likewise
  Clock own, opponent;              ///< in the unit agreed by `usemillisec`
  std::optional<Words> search_moves;
  std::vector<Error> faults;  ///< of the values that were left out
  Words skipped;
};

struct PonderHit {
  bool draw_offered = false;
};
/// UCI's `register`.
struct Register {
  bool later = false;
};
struct Stop {};
struct Quit {};
/// `d` and `eval`, which people type into engines.
struct ShowBoard {};
struct ShowEvaluation {};
/// Pikafish's `flip`: each side gets the other's position, and its turn.
struct Flip {};
/// Pikafish's `bench [HASH [THREADS [LIMIT [POSITIONS [UNIT]]]]]`.
struct Bench {
  enum class Unit : std::uint8_t { Depth, Nodes, MoveTime, Perft, Eval };

  std::optional<std::string> hash;  ///< the options judge these two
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

/// Files of commands have remarks in them, which may well contain a command's name.
bool is_comment(std::string_view line);

/// Reads the words after `bench`.
Bench parse_bench(std::span<const std::string_view> words);

/// Reads a line of UCCI or UCI, in any letter case. Unknown words are skipped.
Command parse_command(std::string_view line);

}  // namespace chuhe::protocol
