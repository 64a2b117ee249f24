#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/result.h"

// What an engine reports about each node of its search. docs/treeview.md defines the lines.
namespace chuhe::protocol::trace {

/// A new field, role or rule needs a new version. Their numbers are stored in files, so new ones go at the end.
inline constexpr int kVersion = 1;
inline constexpr int kDeepestLevel = 1000;

/// Scores are centipawns for the side to move. A win counts down from one of these by its plies from the root.
inline constexpr int kMate = 32'000;
inline constexpr int kRuleWin = 30'000;
inline constexpr int kLeastWin = kRuleWin - 1000;
inline constexpr int kInfinite = kMate + 1;

/// Why a node was searched.
enum class Role : std::uint8_t {
  Root,          ///< one pass over the root moves; `number` is that of the line sought
  Move,          ///< the first search of a move
  Research,      ///< the same move again, deeper or with a wider window
  NullMove,      ///< after a null move
  Verification,  ///< the same position again, without a null move
  Razor,         ///< the same position, in the quiescence search
  Singular,      ///< the same position, without the TT move
  ProbCut,       ///< a capture against the ProbCut beta, in the quiescence search
  ProbCutCheck,  ///< the same capture in a shallow search
  Solver,        ///< a slice of the mate solver, whose `measure` is its nodes
};
inline constexpr std::string_view kRoleNames[] = {"root",  "move",     "research", "null-move",     "verification",
                                                  "razor", "singular", "probcut",  "probcut-check", "solver"};

/// What ended a node, or skipped or extended a move. The comments say what `measure` is with each.
enum class Rule : std::uint8_t {
  None,  ///< of a node: it ran out of moves to try
  Cutoff,
  TtCutoff,  ///< the TT entry's depth
  StandPat,
  ReverseFutility,  ///< the estimate less the margin
  Razoring,         ///< the estimate plus the margin
  NullMove,
  ProbCut,   ///< the ProbCut beta
  MultiCut,  ///< the singular beta
  NoMoves,
  Repetition,
  DrawByCount,
  MateDistance,
  PlyLimit,
  Stopped,
  LateMove,
  Futility,  ///< the static score plus the margin
  History,   ///< the move's history score
  Exchange,  ///< the SEE threshold
  Delta,     ///< the static score plus the victim and the margin
  QuietEvasion,
  Check,
  Singular,
  OneReply,
  MateThreat,
  Tablebase,
};
inline constexpr std::string_view kRuleNames[] = {
    "none",    "cutoff",    "table",     "stand-pat",   "reverse-futility", "razoring",      "null-move",
    "probcut", "multi-cut", "no-moves",  "repetition",  "draw-by-count",    "mate-distance", "ply-limit",
    "stopped", "late-move", "futility",  "history",     "exchange",         "delta",         "quiet-evasion",
    "check",   "singular",  "one-reply", "mate-threat", "tablebase"};

constexpr std::string_view to_string(Role role) { return kRoleNames[int(role)]; }
constexpr std::string_view to_string(Rule rule) { return kRuleNames[int(rule)]; }

/// The spelling of a null move.
inline constexpr std::string_view kNullMove = "pass";

/// A move that was picked and then not searched.
struct Skip {
  std::string move;
  int number = 0;
  Rule rule = Rule::None;
  int measure = 0;

  bool operator==(const Skip&) const = default;
};

/// One call of the search. A node is reported when it ends, and so after all those below it.
struct Node {
  int level = 0;  ///< the depth of recursion; 0 for the root and the solver
  Role role = Role::Root;
  std::string move;  ///< in the game's usual coordinates; empty where the position is the parent's
  int number = 0;    ///< the move's place in the order, from 1
  int depth = 0;     ///< 0 in the quiescence search
  int extension = 0;
  Rule extended_by = Rule::None;
  int reduction = 0;  ///< plies below the move's due depth; at the root, below the iteration's
  int shortened = 0;  ///< plies that the node took off its own depth; negative if it added them
  int alpha = 0;
  int beta = 0;
  std::optional<int> evaluation;
  int score = 0;
  Rule ending = Rule::None;
  int measure = 0;
  std::string best;       ///< empty if no move rose above alpha
  int last_quiet = 0;     ///< the move number after which quiet moves were left out, or 0
  std::int32_t hash = 0;  ///< equal for equal positions
  std::vector<Skip> skipped;

  /// What the node adds to the engine's own count: each move once, however often it is searched.
  int counted() const { return role == Role::Solver ? measure : int(role == Role::Move || role == Role::ProbCut); }
  bool operator==(const Node&) const = default;
};

/// Whether a line of an engine's output belongs to a trace.
constexpr bool is_trace(std::string_view line) { return line.starts_with("trace "); }

/// The line before the first node. It has no line end.
std::string header_line();
/// Refuses any other line, and a newer version.
Result<> check_header(std::string_view line);

/// With its line end.
void append_line(std::string& text, const Node& node);
/// Fills in a node that is used over and over, which saves its allocations.
Result<> parse_line(std::string_view line, Node& node);

/// The end of a node's line.
void append_skips(std::string& text, const std::vector<Skip>& skips);
Result<std::vector<Skip>> parse_skips(std::string_view text);

}  // namespace chuhe::protocol::trace
