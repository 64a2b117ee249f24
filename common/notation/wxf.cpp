#include "common/notation/wxf.h"

#include "common/core/strings.h"
#include "common/notation/fen.h"

namespace chuhe {
namespace {

using Direction = RelativeMove::Direction;
using Place = RelativeMove::Place;

constexpr bool is_number(char c) { return c >= '1' && c <= '9'; }

/// Reads a place from its sign, or from its ordinal in a series that starts with `first`.
bool read_place(char c, char first, RelativeMove& move) {
  if (c >= first && c < first + 5) {
    move.place = Place::Ordinal;
    move.ordinal = c - first + 1;
  } else {
    move.place = c == '+' ? Place::Front : c == '-' ? Place::Rear : c == '.' || c == '=' ? Place::Middle : Place::Any;
  }
  return move.place != Place::Any;
}

}  // namespace

std::string to_wxf(const RelativeMove& move) {
  const char which = move.place == Place::Any       ? char('0' + move.file)
                     : move.place == Place::Ordinal ? char('a' + move.ordinal - 1)
                                                    : " +.-"[int(move.place)];
  return {fen_letter<Xiangqi>({Color::Red, move.type}), which, "+-.="[int(move.direction)],
          move.direction == Direction::Promote ? 'P' : char('0' + move.number)};
}

std::optional<RelativeMove> parse_wxf(std::string_view text) {
  if (text.size() != 4) return std::nullopt;
  const std::size_t direction = std::string_view("+-.=").find(text[2]);
  const bool promotes = direction >= 2 && to_upper(text[3]) == 'P';
  if (direction == std::string_view::npos || !(promotes || is_number(text[3]))) return std::nullopt;
  RelativeMove move{.direction = Direction::Promote};
  if (!promotes) {
    move.direction = direction < 2 ? Direction(direction) : Direction::Sideways;
    move.number = text[3] - '0';
  }
  if (is_number(text[1])) move.file = text[1] - '0';

  if (const Xiangqi::Piece piece = piece_from_fen_letter<Xiangqi>(text[0])) {
    move.type = piece.type();
    if (move.file == 0 && !read_place(to_lower(text[1]), 'a', move)) return std::nullopt;
    return move;
  }
  move.type = move.file != 0 ? Xiangqi::PieceType::Soldier : piece_from_fen_letter<Xiangqi>(text[1]).type();
  if (move.type == Xiangqi::PieceType::None || !read_place(text[0], '1', move)) return std::nullopt;
  return move;
}

}  // namespace chuhe
