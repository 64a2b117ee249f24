#pragma once

#include <concepts>
#include <span>
#include <string_view>

#include "common/core/result.h"
#include "common/rules/types.h"
#include "common/rules/verdict.h"

namespace chuhe {

/// Squares, pieces and moves. A default-constructed move is "no move", and `bits` holds a whole move.
template <class G>
concept HasBoard = requires(typename G::Move move, typename G::Piece piece, Color color) {
  { G::kName } -> std::convertible_to<std::string_view>;
  { G::kMaxMoves } -> std::convertible_to<std::size_t>;
  { G::color_name(color) } -> std::same_as<std::string_view>;
  { G::piece_name(piece.type()) } -> std::same_as<std::string_view>;
  { G::see_value(piece.type()) } -> std::same_as<int>;
  { move.from() } -> std::same_as<typename G::Square>;
  { move.to() } -> std::same_as<typename G::Square>;
  { G::Move::from_bits(move.bits()) } -> std::same_as<typename G::Move>;
};

/// Positions are values: a move makes a new one. Every generator gives legal moves only.
template <class G>
concept HasPositions = requires(const Position<G> pos, Setup<G> setup, MoveList<G> list, typename G::Move move) {
  { Position<G>::start() } -> std::same_as<Position<G>>;
  { Position<G>::from_setup(setup) } -> std::same_as<Result<Position<G>>>;
  { pos.setup() } -> std::same_as<Setup<G>>;
  { pos.side_to_move() } -> std::same_as<Color>;
  { pos.piece_on(move.from()) } -> std::same_as<typename G::Piece>;
  { pos.key() } -> std::same_as<Key>;
  { pos.in_check() } -> std::same_as<bool>;
  { pos.last_move() } -> std::same_as<typename G::Move>;

  { pos.legal_moves() } -> std::same_as<MoveList<G>>;
  { pos.count_legal_moves() } -> std::same_as<int>;
  pos.add_captures(list);                        // with promotions, where the game has them
  pos.add_quiets(list);                          // all the others
  pos.add_evasions(list);                        // every move, when in check
  { pos.is_legal(move) } -> std::same_as<bool>;  // takes any bits, such as a TT move

  // These take legal moves.
  { pos.after(move) } -> std::same_as<Position<G>>;
  { pos.key_after(move) } -> std::same_as<Key>;
  { pos.change(move) } -> std::same_as<BoardChange<G>>;
  { pos.captured(move) } -> std::same_as<typename G::Piece>;
  { pos.is_quiet(move) } -> std::same_as<bool>;
  { pos.gives_check(move) } -> std::same_as<bool>;
  { pos.see_at_least(move, 0) } -> std::same_as<bool>;

  { pos.after_null_move() } -> std::same_as<Position<G>>;  // a null move
  { pos.zugzwang_unlikely() } -> std::same_as<bool>;
};

/// What judge.h needs to end a game. A cycle runs from one occurrence of a position to a later one, both included.
template <class G>
concept HasEndings =
    requires(const Position<G> pos, const typename G::Rules rules, std::span<const Position<G>> cycle) {
      { G::kStalemateLoses } -> std::convertible_to<bool>;
      { pos.reversible_plies() } -> std::same_as<int>;
      { pos.insufficient_material() } -> std::same_as<bool>;
      { rules.occurrences() } -> std::same_as<int>;
      { rules.limit() } -> std::same_as<int>;
      { rules.counted_plies(pos) } -> std::same_as<int>;
      { rules.draws_come_first() } -> std::same_as<bool>;
      { rules.judge_cycle(cycle) } -> std::same_as<Ruling>;
      { rules.explain_cycle(cycle) } -> std::same_as<std::vector<CycleMove<G>>>;
    };

/// A game is a tag type, chosen once per command. Search, judge and tools are templates on it.
template <class G>
concept Game = HasBoard<G> && HasPositions<G> && HasEndings<G>;

}  // namespace chuhe
