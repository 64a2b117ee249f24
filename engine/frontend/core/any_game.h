#pragma once

#include <variant>

#include "common/notation/move_text.h"
#include "common/protocol/commands.h"
#include "common/rules/game_kind.h"
#include "common/rules/history.h"
#include "engine/frontend/core/output.h"

namespace chuhe::engine {

/// The bits of a move of any game.
enum class AnyMove : std::uint16_t { None };
using AnyMoves = std::vector<AnyMove>;

/// How a board is drawn as text.
struct BoardStyle {
  bool ansi_color = false;
  Color viewer = Color::White;
  bool marks_last_move = false;
  bool chinese_chessmen = false;
};

inline constexpr int kMaxPerftDepth = 20;

/// A position with its history, of a game that is chosen at run time. Thanks to it and `AnyEngine`, the front ends
/// are not templates.
class AnyGame {
 public:
  explicit AnyGame(GameKind kind);
  template <Game G>
  explicit AnyGame(History<G> history) : history_(std::move(history)) {}

  static Result<AnyGame> from_fen(GameKind kind, std::string_view fen);
  /// Sets up the position of a host's command; see `to_game`.
  static Result<AnyGame> from_command(GameKind kind, const protocol::SetPosition& position,
                                      std::optional<int> first_rank, std::vector<Error>& warnings);
  /// Between Xiangqi and its Promotion variant, replays the moves. To or from chess, returns the start position.
  Result<AnyGame> converted_to(GameKind kind) const;

  GameKind kind() const { return GameKind(history_.index()); }
  bool is_chess() const { return kind() == GameKind::Chess; }
  template <Game G>
  const History<G>& history() const {
    return std::get<History<G>>(history_);
  }

  int plies() const;
  int move_number() const;
  Color side_to_move() const;
  std::string_view color_name(Color color) const;
  bool in_check() const;
  AnyMove last_move() const;
  AnyMoves legal_moves() const;
  bool is_legal(AnyMove move) const;
  std::uint64_t perft(int depth) const;

  /// Plays a legal move.
  void push(AnyMove move);
  void pop();
  AnyGame after(AnyMove move) const;
  /// A new game from the current position, in which each side has the other's pieces, rights and turn.
  AnyGame with_colors_swapped() const;

  std::string fen() const;
  std::string draw(const BoardStyle& style = {}) const;
  /// The move need not be legal. Ranks have the game's usual numbers unless `first_rank` is given.
  std::string coordinates(AnyMove move, std::optional<int> first_rank = std::nullopt) const;
  Result<AnyMove> read_coordinates(std::string_view text, std::optional<int> first_rank = std::nullopt) const;
  /// Writes a legal move in a notation.
  std::string write(AnyMove move, Notation notation) const;
  /// Reads a legal move in any notation.
  Result<AnyMove> read(std::string_view text) const;

 private:
  /// Calls `function` with the current position.
  template <class Function>
  auto with_position(Function function) const {
    return std::visit([&](const auto& history) { return function(history.current()); }, history_);
  }

  std::variant<History<Xiangqi>, History<Chess>, History<Promotion>> history_;  // in the order of GameKind
};

/// Prints the perft count below each legal move, and returns the total.
std::uint64_t perft_by_move(AnyGame game, int depth, std::optional<int> first_rank, const Output& output);

template <Game G>
typename G::Move typed(AnyMove move) {
  return G::Move::from_bits(std::uint16_t(move));
}

template <class Move>
AnyMove untyped(Move move) {
  return AnyMove(move.bits());
}

template <class Moves>
AnyMoves all_untyped(const Moves& moves) {
  AnyMoves plain;
  plain.reserve(moves.size());
  for (const auto move : moves) plain.push_back(untyped(move));
  return plain;
}

}  // namespace chuhe::engine
