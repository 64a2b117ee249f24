#include "common/notation/relative_move.h"

#include <cstdlib>
#include <optional>

#include "common/rules/names.h"

namespace chuhe {
namespace {

using xiangqi::Bitboard;
using xiangqi::Move;
using xiangqi::PieceType;
using xiangqi::Square;
using Direction = RelativeMove::Direction;
using Place = RelativeMove::Place;
using Squares = FixedVector<Square, Square::kCount>;

constexpr int file_number(Color color, int file) { return color == Color::Red ? 9 - file : file + 1; }
constexpr int file_index(Color color, int number) { return color == Color::Red ? 9 - number : number - 1; }

constexpr bool moves_diagonally(PieceType type) {
  return type == PieceType::Advisor || type == PieceType::Elephant || type == PieceType::Horse;
}

/// The mover's pieces of a type on one of its files.
Bitboard pieces_on_file(const xiangqi::Diagram& pos, PieceType type, int number) {
  const Square foot = Square::at(file_index(pos.side_to_move(), number), 0);
  return pos.board().pieces(pos.side_to_move(), type) & (xiangqi::file_of(foot) | Bitboard::of(foot));
}

/// Those pieces, from the front.
Squares stack_on(const xiangqi::Diagram& pos, PieceType type, int number) {
  const Color us = pos.side_to_move();
  Squares stack;
  for (const Square square : pieces_on_file(pos, type, number)) stack.push_back(square);
  if (us == Color::Red)
    for (std::size_t i = 0; i < stack.size() / 2; ++i) std::swap(stack[i], stack[stack.size() - 1 - i]);
  return stack;
}

/// The pieces that share a file with another of their kind, in the order of their ordinals.
Squares stacked_pieces(const xiangqi::Diagram& pos, PieceType type) {
  Squares all;
  for (int number = 1; number <= Square::kFiles; ++number)
    if (const Squares stack = stack_on(pos, type, number); stack.size() > 1)
      for (const Square square : stack) all.push_back(square);
  return all;
}

[[gnu::noinline]] Squares named_pieces(const xiangqi::Diagram& pos, const RelativeMove& wanted) {
  if (wanted.place == Place::Any) return stack_on(pos, wanted.type, wanted.file);
  Squares named;
  if (wanted.place == Place::Ordinal) {
    const Squares counted = wanted.file ? stack_on(pos, wanted.type, wanted.file) : stacked_pieces(pos, wanted.type);
    if (wanted.ordinal <= counted.size()) named.push_back(counted[wanted.ordinal - 1]);
    return named;
  }
  for (int number = 1; number <= Square::kFiles; ++number) {
    if (wanted.file != 0 && wanted.file != number) continue;
    const Squares stack = stack_on(pos, wanted.type, number);
    if (stack.size() < 2) continue;
    if (wanted.place == Place::Front) named.push_back(stack[0]);
    if (wanted.place == Place::Rear) named.push_back(stack[stack.size() - 1]);
    if (wanted.place == Place::Middle && stack.size() % 2 == 1) named.push_back(stack[stack.size() / 2]);
  }
  return named;
}

std::optional<Square> target_of(Color us, Square from, const RelativeMove& wanted) {
  if (wanted.direction == Direction::Promote) return from;
  int file = file_index(us, wanted.number);
  int ranks = 0;
  if (moves_diagonally(wanted.type)) {
    if (wanted.direction == Direction::Sideways) return std::nullopt;
    ranks = wanted.type == PieceType::Advisor ? 1 : wanted.type == PieceType::Elephant ? 2 : 0;
    if (ranks == 0) ranks = std::abs(file - from.file()) == 1 ? 2 : 1;
  } else if (wanted.direction != Direction::Sideways) {
    file = from.file();
    ranks = wanted.number;
  }
  const int rank = from.rank() + ((wanted.direction == Direction::Forward) == (us == Color::Red) ? ranks : -ranks);
  if (!Square::exists(file, rank)) return std::nullopt;
  return Square::at(file, rank);
}

}  // namespace

RelativeMove to_relative(const Diagram<Xiangqi>& pos, Move move) {
  const Color us = pos.side_to_move();
  const PieceType type = pos.piece_on(move.from()).type();
  if (xiangqi::is_promotion(move))
    return {.type = type, .file = std::uint8_t(file_number(us, move.from().file())), .direction = Direction::Promote};
  const int advance = move.to().seen_by(us).rank() - move.from().seen_by(us).rank();
  const bool counts_ranks = advance != 0 && !moves_diagonally(type);
  RelativeMove relative{.type = type,
                        .direction = advance == 0  ? Direction::Sideways
                                     : advance > 0 ? Direction::Forward
                                                   : Direction::Back,
                        .number = std::uint8_t(counts_ranks ? std::abs(advance) : file_number(us, move.to().file()))};

  // Of two advisors or elephants on a file, only one can go forward and only the other back, unless one is misplaced.
  relative.file = file_number(us, move.from().file());
  const bool alone = !(pos.board().pieces(us, type) & xiangqi::file_of(move.from()));
  const bool defends = type == PieceType::Advisor || type == PieceType::Elephant;
  if (alone || (defends && find_moves(pos, relative).size() <= 1)) return relative;
  relative.file = 0;
  const Squares stacked = stacked_pieces(pos, type);
  std::size_t index = 0;
  while (stacked[index] != move.from()) ++index;
  if (stacked.size() > 3) {
    relative.place = Place::Ordinal;
    relative.ordinal = index + 1;
  } else {
    relative.place = index == 0 ? Place::Front : index + 1 == stacked.size() ? Place::Rear : Place::Middle;
  }
  return relative;
}

[[gnu::flatten]] Candidates<Xiangqi> find_moves(const Diagram<Xiangqi>& pos, const RelativeMove& wanted) {
  Candidates<Xiangqi> moves;
  const auto add_if_legal = [&](Square from) {
    if (const auto to = target_of(pos.side_to_move(), from, wanted); to && pos.is_legal(Move(from, *to)))
      moves.push_back(Move(from, *to));
  };
  // Nearly every move names a file, and fits one piece there. Only several need to be in order.
  if (wanted.place == Place::Any) {
    for (const Square from : pieces_on_file(pos, wanted.type, wanted.file)) add_if_legal(from);
    if (moves.size() <= 1) return moves;
    moves.clear();
  }
  for (const Square from : named_pieces(pos, wanted)) add_if_legal(from);
  return moves;
}

std::string explain_illegal(const Diagram<Xiangqi>& pos, const RelativeMove& wanted) {
  const std::string_view side = side_name<Xiangqi>(pos.side_to_move());
  const std::string_view piece = piece_noun(Xiangqi::Piece(pos.side_to_move(), wanted.type));
  const Squares named = named_pieces(pos, wanted);
  if (named.empty())
    return wanted.place == Place::Any
               ? tr("{} has no {} on file {}", side, piece, file_numeral(pos.side_to_move(), wanted.file))
               : tr("{} has no such {} sharing a file with another", side, piece);
  std::string reason = tr("the {} on {} cannot move that way", piece, point_name(named[0]));
  for (const Square from : named)
    if (const auto to = target_of(pos.side_to_move(), from, wanted)) {
      reason = explain_illegal(pos, Move(from, *to));
      if (pos.board().can_reach(Move(from, *to))) break;  // this is the piece that was meant
    }
  return reason;
}

}  // namespace chuhe
