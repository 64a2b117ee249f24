#pragma once

#include <functional>
#include <string>

#include "common/notation/move_text.h"
#include "common/record/record.h"

namespace chuhe {

struct MovetextStyle {
  Notation notation = Notation::Chinese;
  std::function<std::string(std::string_view)> escape;  ///< makes a comment safe between braces
};

/// `H2-E2` for `h2e2`, which is the only form that other readers of PGN take.
std::string to_pgn_iccs(std::string_view move);

/// Writes the moves of a record as PGN. Both arguments must outlive it.
template <Game G>
class Movetext {
 public:
  Movetext(const Record<G>& record, const MovetextStyle& style);

  /// From the introduction to the result.
  std::string whole_game() const;
  /// The alternatives to a node, each in parentheses. `pos` and `ply` are those before its move.
  std::string alternatives(NodeId node, const Diagram<G>& pos, int ply) const;
  /// A node's move with its glyphs.
  std::string move(NodeId node, const Diagram<G>& pos) const;

  /// The ply before the first move, where 0 is the start of move 1.
  int first_ply() const { return 2 * (record_.start.fullmove_number - 1) + int(record_.start.side_to_move); }

 private:
  class Writer;

  const Record<G>& record_;
  const MovetextStyle& style_;
  bool playable_;
};

}  // namespace chuhe
