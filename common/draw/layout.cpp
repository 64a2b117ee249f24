#include "common/draw/layout.h"

#include <algorithm>
#include <cmath>

namespace chuhe::draw {

Layout::Layout(GameKind kind, const Style& style)
    : game(kind),
      view(style.view),
      files(kind == GameKind::Xiangqi ? Xiangqi::Square::kFiles : Chess::Square::kFiles),
      ranks(kind == GameKind::Xiangqi ? Xiangqi::Square::kRanks : Chess::Square::kRanks),
      width(style.size) {
  // From the centre of an outer piece to the edge, in cells. It is the same on all four sides.
  const bool labelled = style.coordinates != Coordinates::None || style.shows_turn;
  const double margin = game == GameKind::Xiangqi ? (labelled ? 1.0 : 0.66) : (labelled ? 1.0 : 0.6);
  cell = int(width / (files - 1 + 2 * margin));
  const double ideal_line = cell / 44.0;
  line = pixels(1 / 44.0);
  if (game == GameKind::Xiangqi) {
    // The margins can be equal only if line and width are both odd or both even.
    const int other = ideal_line > line ? line + 1 : line - 1;
    if ((width - line) % 2 != 0 && other >= 1 && other < 1.6 * ideal_line) line = other;
    const int edge = (width - (files - 1) * cell - line) / 2;
    origin = edge + line / 2.0;
  } else {
    const int edge = (width - files * cell) / 2;
    origin = edge + cell / 2.0;
  }
  height = width + (ranks - files) * cell;
}

int Layout::pixels(double fraction) const { return std::max(1, int(std::lround(cell * fraction))); }

double Layout::label_distance() const { return (origin + cell * (game == GameKind::Xiangqi ? 0.44 : 0.54)) / 2; }

}  // namespace chuhe::draw
