#pragma once

#include <span>
#include <variant>
#include <vector>

#include "common/record/pgn/move_words.h"
#include "common/record/reader.h"

// The ways in which the words of a text record can be meant. One holds for a whole game.
namespace chuhe {

struct Dialect {
  GameKind game = GameKind::Xiangqi;
  int first_rank = 0;
  bool vietnamese = false;  ///< of the words that could also be WXF
  bool promotion = false;   ///< see `ReadOptions`
};

/// The legal moves that a word fits.
template <Game G>
Candidates<G> match_word(const Diagram<G>& pos, const PgnMove& move, const Dialect& dialect);
/// Why none does, as in "'h9g7' is illegal: ...".
template <Game G>
std::string explain_word(const Diagram<G>& pos, const PgnMove& move, const Dialect& dialect);

/// Plays words in all dialects at once. Where the layout does not show whether a line of moves goes on with a game or
/// starts the next, this tells which of the two is legal.
class MoveProbe {
 public:
  /// From a FEN, or from the usual start if that is empty.
  MoveProbe(std::string_view fen, const ReadOptions& options);

  /// The usual start, in the dialects that have played every move so far, or in all if none has.
  MoveProbe restarted() const;
  /// Returns how many of the moves were legal.
  std::size_t play(std::span<const PgnMove> moves);
  /// Returns how many of the moves are legal in turn, without playing them.
  std::size_t count_legal(std::span<const PgnMove> moves) const { return MoveProbe(*this).play(moves); }
  /// Whether the moves so far have reached the pieces of this FEN.
  bool is_at(std::string_view fen) const;
  bool is_stuck() const { return readings_.empty(); }

 private:
  struct Reading {
    Dialect dialect;
    std::variant<Diagram<Xiangqi>, Diagram<Chess>> pos;
  };

  void add_reading(const Dialect& dialect, std::string_view fen);

  ReadOptions options_;
  std::vector<Reading> readings_;
};

}  // namespace chuhe
