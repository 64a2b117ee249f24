#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "common/rules/types.h"
#include "common/rules/verdict.h"

namespace chuhe {

struct Chess;

namespace chess {

/// In order of value, which SEE relies on.
enum class PieceType : std::uint8_t { None, Pawn, Knight, Bishop, Rook, Queen, King };

using Square = BasicSquare<8, 8>;
using Piece = BasicPiece<PieceType>;
template <class T>
using BySquare = Table<Square, T, Square::kCount>;
template <class T>
using ByType = Table<PieceType, T, 8>;

/// Bits 0-5 are the target, 6-11 the origin, and 12-15 the promotion. Castling is the king's move of two files.
class Move {
 public:
  constexpr Move() = default;
  constexpr Move(Square from, Square to, PieceType promotion = PieceType::None)
      : bits_(std::uint16_t(int(promotion) << 12 | from.index() << 6 | to.index())) {}
  static constexpr Move from_bits(std::uint16_t bits) {
    return {Square(bits >> 6 & 63), Square(bits & 63), PieceType(bits >> 12)};
  }

  constexpr Square from() const { return Square(bits_ >> 6 & 63); }
  constexpr Square to() const { return Square(bits_ & 63); }
  constexpr PieceType promotion() const { return PieceType(bits_ >> 12); }
  constexpr std::uint16_t bits() const { return bits_; }
  /// As UCI writes it: `e2e4`, `e7e8q`.
  std::string name() const {
    std::string text = from().name() + to().name();
    if (promotion() != PieceType::None) text += " pnbrqk?????????"[int(promotion())];
    return text;
  }

  constexpr explicit operator bool() const { return bits_ != 0; }
  constexpr bool operator==(const Move&) const = default;

 private:
  std::uint16_t bits_ = 0;
};

/// The side of the board to which a king castles.
enum class Wing : std::uint8_t { King, Queen };

/// The castling and en passant rights of a position.
struct Rights {
  std::uint8_t castling = 0;         ///< a `bit` for each right
  std::optional<Square> en_passant;  ///< the square that a pawn has just passed over

  static constexpr std::uint8_t bit(Color color, Wing wing) { return 1 << (2 * int(color) + int(wing)); }
  constexpr bool may_castle(Color color, Wing wing) const { return (castling & bit(color, wing)) != 0; }
  bool operator==(const Rights&) const = default;
};

/// Threefold repetition and the fifty-move rule end the game at once, as they do between engines.
struct Rules {
  int move_limit = 0;  ///< plies without a capture or pawn move that draw; 0 for 100

  int occurrences() const { return 3; }
  int limit() const { return move_limit > 0 ? move_limit : 100; }
  bool draws_come_first() const { return false; }
  inline int counted_plies(const Position<Chess>& pos) const;

  inline Ruling judge_cycle(std::span<const Position<Chess>> cycle) const;
  std::vector<CycleMove<Chess>> explain_cycle(std::span<const Position<Chess>> cycle) const;

  bool operator==(const Rules&) const = default;
};

}  // namespace chess

/// The tag type of orthodox chess, for use as a template argument.
struct Chess {
  using Square = chess::Square;
  using PieceType = chess::PieceType;
  using Piece = chess::Piece;
  using Move = chess::Move;
  using Rules = chess::Rules;
  using Rights = chess::Rights;

  static constexpr std::string_view kName = "chess";
  static constexpr std::size_t kMaxMoves = 256;  // the most known is 218
  static constexpr bool kStalemateLoses = false;

  static constexpr std::string_view color_name(Color color) { return color == Color::White ? "White" : "Black"; }
  static constexpr std::string_view piece_name(PieceType type) { return kPieceNames[type]; }
  static constexpr int see_value(PieceType type) { return kSeeValues[type]; }

 private:
  static constexpr chess::ByType<std::string_view> kPieceNames = {"",     "pawn",  "knight", "bishop",
                                                                  "rook", "queen", "king"};
  static constexpr chess::ByType<int> kSeeValues = {0, 100, 320, 320, 500, 950, 0};
};

}  // namespace chuhe
