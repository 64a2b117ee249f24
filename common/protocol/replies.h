#pragma once

#include <array>

#include "common/protocol/commands.h"

// What an engine tells a host, and how each protocol spells it. No line has a line end in it.
namespace chuhe::protocol {

/// A score for the side to move, before a protocol scales and spells it.
struct Score {
  enum class Kind : std::uint8_t { Centipawns, Mate, RuleWin };
  enum class Bound : std::uint8_t { Exact, Lower, Upper };

  Kind kind = Kind::Centipawns;
  int value = 0;  ///< centipawns, or else plies to the end, which are negative or zero for the loser
  Bound bound = Bound::Exact;
};

/// What the `id` lines say.
struct Identity {
  std::string name;
  std::string version;
  std::string author;
};

/// An option as the handshake advertises it.
struct OptionDeclaration {
  enum class Type : std::uint8_t { Check, Spin, Combo, String, Button };

  std::string name;
  Type type = Type::Button;
  std::string default_value;
  std::int64_t min = 0;
  std::int64_t max = 0;
  Words choices;
};

/// An `info` line with a principal variation.
struct SearchInfo {
  int depth = 0;
  int selective_depth = 0;
  std::optional<int> line_number;  ///< from 1, when several lines are shown
  Score score;
  std::optional<std::array<int, 3>> wdl;  ///< the chances of a win, a draw and a loss, in thousandths
  std::int64_t milliseconds = 0;
  std::uint64_t nodes = 0;
  std::uint64_t nodes_per_second = 0;
  int hashfull = 0;
  std::uint64_t tablebase_hits = 0;
  Words line;
};

/// The root move that is being searched: `info currmove`.
struct CurrentMove {
  std::string move;
  int number = 0;
  int depth = 0;
};

/// `bestmove`, or `nobestmove`.
struct BestMove {
  /// What the engine asks for with its move.
  enum class Intent : std::uint8_t { None, Draw, Resign };

  std::string move;  ///< empty if there is none
  std::string ponder;
  Intent intent = Intent::None;  ///< UCI has no way to say it
};

/// The answer to `probe`.
struct HashEntry {
  std::string move;  ///< empty if there is none
  std::optional<Score> score;
  int depth = 0;
};

/// Text for the user.
struct Message {
  std::string text;
};

/// Centipawns stay as they are. A win becomes 20,000 minus its plies.
int to_centipawns(Score score);
/// A mate's distance in moves. It is negative or zero for the loser.
int to_moves(Score score);

/// The whole answer to `ucci` or `uci`.
std::vector<std::string> handshake_lines(Protocol protocol, const Identity& identity,
                                         const std::vector<OptionDeclaration>& options);

std::string to_line(Protocol protocol, const SearchInfo& info);
std::string to_line(Protocol protocol, const CurrentMove& current);
std::string to_line(Protocol protocol, const BestMove& best);
std::string to_line(Protocol protocol, const HashEntry& entry);
std::string to_line(Protocol protocol, const Message& message);

}  // namespace chuhe::protocol
