#pragma once

#include <concepts>

#include "common/rules/xiangqi/position.h"

// ElephantEye's Promotion variant: as its move, a side with fewer than five soldiers may turn an advisor or elephant on
// its back rank into one, unless it is in check. The move has equal squares, as in `c0c0`.
namespace chuhe {

struct Promotion;

namespace xiangqi {

/// Xiangqi's rules, applied to the variant's positions.
struct PromotionRules : Rules {
  Ruling judge_cycle(std::span<const Position<Promotion>> cycle) const;
  std::vector<CycleMove<Promotion>> explain_cycle(std::span<const Position<Promotion>> cycle) const;
};

constexpr bool is_promotion(Move move) { return move && move.from() == move.to(); }

}  // namespace xiangqi

/// The tag type of the variant. It is a game of its own, so that Xiangqi's code needs no test for it.
struct Promotion : Xiangqi {
  using Rules = xiangqi::PromotionRules;

  static constexpr std::string_view kName = "promotion";
};

/// Xiangqi, or its variant.
template <class G>
concept OnXiangqiBoard = std::derived_from<G, Xiangqi>;

/// Any placement of pieces, as in Xiangqi.
template <>
struct Setup<Promotion> : Setup<Xiangqi> {};

/// A position of the variant. Code that only looks at the board may take it as a Xiangqi position.
template <>
class Position<Promotion> : public Position<Xiangqi> {
 public:
  static Position start() { return Position(Plain::start()); }
  /// As in Xiangqi, but a soldier may also stand wherever a promoted one can get to.
  static Result<Position> from_setup(const Setup<Promotion>& setup);
  Setup<Promotion> setup() const { return {Plain::setup()}; }

  MoveList<Promotion> legal_moves() const;
  int count_legal_moves() const { return Plain::count_legal_moves() + promotable().count(); }
  void add_captures(MoveList<Promotion>& moves) const;
  bool is_legal(Move move) const;

  Position after(Move move) const {
    return xiangqi::is_promotion(move) ? promoted(move) : Position(Plain::after(move));
  }
  Position after_null_move() const { return Position(Plain::after_null_move()); }
  Key key_after(Move move) const { return xiangqi::is_promotion(move) ? promoted(move).key() : Plain::key_after(move); }
  BoardChange<Promotion> change(Move move) const;
  Piece captured(Move move) const { return xiangqi::is_promotion(move) ? Piece() : Plain::captured(move); }
  bool is_quiet(Move move) const { return Plain::is_quiet(move); }  // a promotion's target is occupied
  bool gives_check(Move move) const { return !xiangqi::is_promotion(move) && Plain::gives_check(move); }
  bool see_at_least(Move move, int threshold) const;

  /// Any advisor or elephant may yet attack.
  bool insufficient_material() const { return false; }

 private:
  using Plain = Position<Xiangqi>;

  explicit Position(const Plain& plain) : Plain(plain) {}

  xiangqi::Bitboard promotable() const;
  Piece new_soldier() const { return {side_, xiangqi::PieceType::Soldier}; }
  Position promoted(Move move) const;
};

}  // namespace chuhe
