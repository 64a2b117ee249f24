#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/draw/theme.h"
#include "common/record/filter.h"
#include "common/record/reader.h"

namespace chuhe::draw {

/// A square of either game.
struct Point {
  int file = 0;
  int rank = 0;

  bool operator==(const Point&) const = default;
};

template <int Files, int Ranks>
Point point_of(BasicSquare<Files, Ranks> square) {
  return {square.file(), square.rank()};
}

/// What a `Mark` looks like.
enum class Shape : std::uint8_t { Circle, Square, Cross, Dot, Arrow };

/// A shape on a point, or an arrow between two.
struct Mark {
  Shape shape = Shape::Circle;
  Point from;  ///< of an arrow
  Point to;
  std::optional<Rgba> paint;  ///< the theme's, if none
};

/// What one diagram shows.
struct Scene {
  AnySetup setup;
  std::optional<Mark> last_move;
  std::vector<Mark> marks;
  std::string caption;

  GameKind game() const { return setup.index() == 0 ? GameKind::Xiangqi : GameKind::Chess; }
  Color side_to_move() const;
  std::string fen() const;
};

/// A point such as `e4`. The error gives the range of the game's board.
Result<Point> parse_point(std::string_view text, GameKind game);
/// `h2e2`, or with a colour, `h2e2:red`.
Result<Mark> parse_arrow(std::string_view text, GameKind game);
/// `e4`, then a shape or a colour or both, as in `e4:cross:red`.
Result<Mark> parse_mark(std::string_view text, GameKind game);

/// The arrows and circles of a comment, as `review::split_comment` gives them. Those off the board are left out.
std::vector<Mark> marks_of(std::span<const std::string> shapes, GameKind game);

/// Which way the board is turned.
struct View {
  bool from_black = false;
  bool mirrored = false;

  bool files_reversed() const { return from_black != mirrored; }
  /// Columns and rows count from the top left. Each of these is its own inverse.
  int column(int file, int files) const { return files_reversed() ? files - 1 - file : file; }
  int row(int rank, int ranks) const { return from_black ? rank : ranks - 1 - rank; }

  template <class Square>
  Square square_at(int x, int y) const {
    return Square::at(column(x, Square::kFiles), row(y, Square::kRanks));
  }
};

/// What Xiangqi pieces show.
enum class PieceSet : std::uint8_t { Traditional, Simplified, Western, Letters };
/// How files and ranks are labelled.
enum class Coordinates : std::uint8_t { Chinese, Wxf, Iccs, None };

inline constexpr int kSmallestSize = 100;
inline constexpr int kLargestSize = 8000;

/// How diagrams are drawn.
struct Style {
  Theme theme;
  int size = 600;                  ///< the width, in pixels
  double least_caption_size = 11;  ///< in pixels, as far as the width allows
  View view;
  PieceSet pieces = PieceSet::Traditional;
  Coordinates coordinates = Coordinates::Chinese;
  bool river_text = true;
  bool point_marks = true;
  bool shows_turn = false;
  bool transparent = false;
  bool on_white = false;  ///< for formats without opacity, since a theme may leave things out
  std::string font = "LXGW WenKai, Noto Serif CJK SC, serif";  ///< the families of captions
};

}  // namespace chuhe::draw
