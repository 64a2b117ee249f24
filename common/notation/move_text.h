#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/notation/diagram.h"

// Moves in any notation. A `Position` serves wherever a `Diagram` is asked for.
namespace chuhe {

enum class Notation : std::uint8_t {
  Iccs,         ///< h2e2; in chess, UCI's coordinates
  Chinese,      ///< 炮二平五 马８进７
  Traditional,  ///< 炮二平五 馬８進７
  Wxf,          ///< C2.5 N8+7
  San,          ///< Che2 Hg7, as XBoard writes it, with the ranks of ICCS
  FairySan,     ///< Che3 Hg8, as Fairy-Stockfish writes it, with ranks from 1
  Vietnamese,   ///< P2-5 M8.7
};

/// The names that `parse_notation` takes, in the order of the enumeration.
inline constexpr std::string_view kNotationNames[] = {"iccs", "chinese",   "traditional", "wxf",
                                                      "san",  "fairy-san", "vietnamese"};

constexpr std::string_view to_string(Notation notation) { return kNotationNames[int(notation)]; }
Result<Notation> parse_notation(std::string_view name);

/// Writes a legal move. Chess has SAN in place of Xiangqi's own notations.
std::string write_move(const Diagram<Xiangqi>& pos, Xiangqi::Move move, Notation notation);
std::string write_move(const Diagram<Chess>& pos, Chess::Move move, Notation notation);

/// Reads a legal move as a person types it: in any notation, letter case and character width, with or without `+`, `!`
/// and the like. Ranks are those of ICCS; only SAN that makes no sense so, or names a soldier `P`, has them from 1.
/// What could be WXF or Vietnamese is WXF, unless the piece never moves so.
/// The error says whether the text is no move, illegal (and why) or ambiguous.
Result<Xiangqi::Move> read_move(const Diagram<Xiangqi>& pos, std::string_view text);
Result<Chess::Move> read_move(const Diagram<Chess>& pos, std::string_view text);

/// The notation that a word has the shape of in either game, if any. Dialects and scripts are not told apart.
std::optional<Notation> notation_of(std::string_view word);

/// For readers of records, which settle the rank numbers and any ambiguity over a whole game: the legal moves that a
/// word fits. The word has narrow characters and no annotation.
template <Game G>
Candidates<G> match_move(const Diagram<G>& pos, std::string_view word, int first_rank);

/// Why none fits, in a sentence that quotes the word as it was `written`: "'h9g7' is illegal: it is Red's turn".
template <Game G>
std::string explain_mismatch(const Diagram<G>& pos, std::string_view word, int first_rank, std::string_view written);

}  // namespace chuhe
