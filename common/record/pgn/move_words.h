#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/notation/relative_move.h"

// Telling moves from move numbers and prose by their shape alone, before any position is known.
namespace chuhe {

struct MoveNumber {
  std::size_t length = 0;  ///< in bytes, with its dots; 0 if there is no number
  std::uint32_t value = 0;
  bool dotted = false;    ///< some sign marks it as a move number
  bool ellipsis = false;  ///< `1...` or `1. …………`: the move is the second of its pair
};

/// Reads `12.`, `12`, `12...`, `12、`, `12:`, `(12)` or `第12回合` at the start of the text.
MoveNumber leading_move_number(std::string_view text);

/// The length of `红：` or `黑方：` where a move follows it, as some lists have; else 0.
std::size_t side_label_length(std::string_view text);

/// A word in the place of a move.
struct PgnMove {
  enum class Spelling : std::uint8_t {
    Absolute,       ///< coordinates, SAN, or no move at all
    RedNumerals,    ///< Chinese, with 一 to 九
    BlackNumerals,  ///< Chinese, with digits
    Wxf,
    Vietnamese,
    WxfOrVietnamese,  ///< such as `P3.4`
  };

  PgnMove() = default;
  /// Keeps as much of the word as any move needs.
  explicit PgnMove(std::string_view word, std::optional<RelativeMove> meaning = {}, Spelling how = Spelling::Absolute);

  std::string_view text() const { return {letters, size}; }
  bool is_chinese() const { return spelling == Spelling::RedNumerals || spelling == Spelling::BlackNumerals; }

  std::uint64_t line = 0;
  std::uint32_t number = 0;              ///< written just before it, or 0
  std::optional<RelativeMove> relative;  ///< of a word that two notations share, WXF's
  Spelling spelling = Spelling::Absolute;
  std::uint8_t size = 0;
  bool after_ellipsis = false;
  bool ends_file = false;  ///< so it may have been cut short
  char letters[24] = {};
};

/// Takes a move whose end shows without a space: Chinese, Vietnamese, or the first of several that are run together.
std::optional<PgnMove> take_delimited_move(std::string_view& text);

/// A short cut for the spelling that nearly every move has: `12.` or no number, then a move in Chinese, SAN or ICCS,
/// and white space. Returns its length in bytes, or 0 for any other text, which the functions around this one read.
std::size_t read_plain_move(std::string_view text, PgnMove& move);

/// The length of the move, sign or result that the text starts with.
std::size_t word_length(std::string_view text);

struct PlainWord {
  std::string text;  ///< narrowed; a figurine is its letter, and a glued `e.p.` or glyph is taken off
  std::optional<std::uint8_t> glyph;

  PgnMove as_move() const;
};
/// Takes the word that the text starts with.
PlainWord take_word(std::string_view& text);

/// Takes a move in any notation, if the text starts with one.
std::optional<PgnMove> take_move(std::string_view& text);
inline bool starts_with_move(std::string_view text) { return take_move(text).has_value(); }

/// The text after a move number, if it starts with one, and after any white space and dots.
std::string_view after_move_number(std::string_view text);

/// Takes moves, with their numbers and the punctuation between them, until something else comes or there are `most`.
std::vector<PgnMove> take_moves(std::string_view& line, std::size_t most);

/// Whether the text starts with a word of a remark: neither a move, nor a damaged one, nor a result or a glyph.
bool starts_with_prose(std::string_view text);

/// Whether prose has a move in it. SAN counts only after a move number, as `B12` or `a1` may be anything.
bool mentions_move(std::string_view text);

/// The annotation glyphs 1 to 6.
inline constexpr std::string_view kMoveSigns[] = {"!", "?", "!!", "??", "!?", "?!"};
/// The glyph of a sign such as `!?` or `+/-`, or of `$14`.
std::optional<std::uint8_t> parse_glyph(std::string_view word);
/// The sign that books print for a glyph. Empty if it has none.
std::string_view glyph_sign(std::uint8_t glyph);
/// `+`, `#` and `e.p` as words of their own, which only repeat what the move does.
bool is_redundant_sign(std::string_view word);

/// The words of a typed list of moves, without move numbers, commas and a closing result.
std::vector<std::string> typed_move_words(std::string_view text);

}  // namespace chuhe
