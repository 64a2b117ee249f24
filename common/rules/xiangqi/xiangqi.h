#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "common/core/result.h"
#include "common/rules/types.h"
#include "common/rules/verdict.h"

namespace chuhe {

struct Xiangqi;

namespace xiangqi {

/// In order of value, which SEE relies on.
enum class PieceType : std::uint8_t { None, Soldier, Advisor, Elephant, Horse, Cannon, Chariot, King };

using Square = BasicSquare<9, 10>;
using Piece = BasicPiece<PieceType>;
template <class T>
using BySquare = Table<Square, T, Square::kCount>;
template <class T>
using ByType = Table<PieceType, T, 8>;

/// The origin in the high byte and the target in the low one. Only a0a0 is "no move": other moves with equal squares
/// stay free for the Promotion variant.
class Move {
 public:
  constexpr Move() = default;
  constexpr Move(Square from, Square to) : bits_(std::uint16_t(from.index() << 8 | to.index())) {}
  static constexpr Move from_bits(std::uint16_t bits) { return {Square(bits >> 8), Square(bits & 0xFF)}; }

  constexpr Square from() const { return Square(bits_ >> 8); }
  constexpr Square to() const { return Square(bits_ & 0xFF); }
  constexpr std::uint16_t bits() const { return bits_; }
  /// ICCS: `h2e2`.
  std::string name() const { return from().name() + to().name(); }

  constexpr explicit operator bool() const { return bits_ != 0; }
  constexpr bool operator==(const Move&) const = default;

 private:
  std::uint16_t bits_ = 0;
};

constexpr bool across_river(Color color, Square square) { return square.seen_by(color).rank() >= 5; }

constexpr bool in_palace(Color color, Square square) {
  return square.file() >= 3 && square.file() <= 5 && square.seen_by(color).rank() <= 2;
}

/// Whether the piece can ever reach the point.
constexpr bool may_stand_on(Piece piece, Square square) {
  const int file = square.file();
  const int rank = square.seen_by(piece.color()).rank();
  switch (piece.type()) {
    case PieceType::King: return in_palace(piece.color(), square);
    case PieceType::Advisor: return in_palace(piece.color(), square) && (file + rank) % 2 == 1;
    case PieceType::Elephant: return rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2;
    case PieceType::Soldier: return rank >= 5 || (rank >= 3 && file % 2 == 0);
    default: return true;
  }
}

/// How many pieces of a type a side starts with.
inline constexpr ByType<int> kFullSet = {0, 5, 2, 2, 2, 2, 2, 1};

/// The rules for repetition and the move limit. docs/rules.md defines each set.
enum class RuleSet : std::uint8_t { Asian, Computer, Eleeye };

std::string_view to_string(RuleSet set);
Result<RuleSet> parse_rule_set(std::string_view name);

/// The choices that decide how a game ends.
struct Rules {
  RuleSet set = RuleSet::Asian;
  int move_limit = 0;  ///< counted plies without a capture that draw; 0 for the rule set's own

  /// How often a position must occur to be judged.
  int occurrences() const { return set == RuleSet::Eleeye ? 4 : 3; }
  int limit() const { return move_limit > 0 ? move_limit : set == RuleSet::Eleeye ? 100 : 120; }
  /// Whether the limit and lack of material go before mate and repetition.
  bool draws_come_first() const { return set == RuleSet::Eleeye; }
  inline int counted_plies(const Position<Xiangqi>& pos) const;

  Ruling judge_cycle(std::span<const Position<Xiangqi>> cycle) const;
  std::vector<CycleMove<Xiangqi>> explain_cycle(std::span<const Position<Xiangqi>> cycle) const;

  bool operator==(const Rules&) const = default;
};

}  // namespace xiangqi

/// The tag type of Xiangqi, for use as a template argument.
struct Xiangqi {
  using Square = xiangqi::Square;
  using PieceType = xiangqi::PieceType;
  using Piece = xiangqi::Piece;
  using Move = xiangqi::Move;
  using Rules = xiangqi::Rules;
  /// Empty, as Xiangqi has no castling or en passant.
  struct Rights {
    bool operator==(const Rights&) const = default;
  };

  static constexpr std::string_view kName = "xiangqi";
  static constexpr std::size_t kMaxMoves = 128;  // no set of pieces has more than 119
  static constexpr bool kStalemateLoses = true;

  static constexpr std::string_view color_name(Color color) { return color == Color::Red ? "Red" : "Black"; }
  static constexpr std::string_view piece_name(PieceType type) { return kPieceNames[type]; }
  static constexpr int see_value(PieceType type) { return kSeeValues[type]; }

 private:
  static constexpr xiangqi::ByType<std::string_view> kPieceNames = {"",      "soldier", "advisor", "elephant",
                                                                    "horse", "cannon",  "chariot", "king"};
  static constexpr xiangqi::ByType<int> kSeeValues = {0, 100, 180, 180, 440, 440, 960, 0};
};

}  // namespace chuhe
