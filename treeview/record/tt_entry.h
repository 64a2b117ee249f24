#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace chuhe::treeview {

/// What a move's score says, for the side that made the move.
enum class ScoreKind : std::uint8_t {
  Pv,     ///< it is exact, or bounded on both sides
  Beta,   ///< the move is at least that good
  Alpha,  ///< at most that good
  Leaf,   ///< no search lies behind it
  None,   ///< there is no score
};

constexpr std::string_view to_string(ScoreKind kind) {
  constexpr std::string_view kNames[] = {"pv", "beta", "alpha", "leaf", "none"};
  return kNames[int(kind)];
}

/// A transposition table entry, as an engine's answer to `probe` gives it. The bounds are in its own units, for the
/// side to move.
struct TtEntry {
  /// A score, with the depth of the search that proved it.
  struct Bound {
    int score = 0;
    int depth = -1;  ///< -1 if there is no such bound

    bool operator==(const Bound&) const = default;
  };

  std::string best;
  Bound lower;
  Bound upper;

  // These describe the move that led to the position, as ElephantEye's analyzer does.
  ScoreKind kind() const;
  bool is_expandable() const { return kind() < ScoreKind::Leaf; }
  /// Such as `4：＝9`; empty without a bound.
  std::string label() const;
  /// Moves are listed by this, lowest first, after the best one.
  std::pair<int, int> order() const;

  bool operator==(const TtEntry&) const = default;
};

/// None for any other line. A bound that cannot be read is left out.
std::optional<TtEntry> parse_pophash(std::string_view line);

}  // namespace chuhe::treeview
