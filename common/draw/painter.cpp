#include "common/draw/painter.h"

#include <algorithm>
#include <cmath>

#include "common/draw/art/boards.h"
#include "common/draw/art/marks.h"
#include "common/draw/art/pieces.h"

namespace chuhe::draw {

Painter::Painter(const Style& style, bool keeps_boards)
    : style_(style),
      keeps_boards_(keeps_boards),
      caches_{SpriteCache{Layout(GameKind::Xiangqi, style)}, SpriteCache{Layout(GameKind::Chess, style)}} {}

DiagramBox Painter::measure(const Scene& scene) const {
  const Layout& board = layout(scene.game());
  const double size = std::clamp(style_.least_caption_size, 0.046 * board.width, 0.08 * board.width);
  const double inset = 0.04 * board.width;
  const double padding = 0.55 * size;
  const Caption caption(scene.caption, style_.font, size, board.width - 2 * inset);
  // On a paper of the board's own colour, the board's margin gives most of the space above the text.
  const double above = style_.transparent || style_.theme.paper == style_.theme.board ? 0.3 * padding : padding;
  const int band = scene.caption.empty() ? 0 : int(std::ceil(above + caption.height() + padding));
  return DiagramBox{caption, size, inset, board.height + above, board.width, board.height + band};
}

template <Game G>
void Painter::paint_setup(Pen& pen, SpriteCache& cache, const Setup<G>& setup, const Scene& scene) {
  const Layout& board = cache.layout;
  // All centres share their fraction of a pixel, so a sprite always lands on whole pixels.
  const double reach = std::ceil(kPieceReach * board.cell) + board.origin - std::floor(board.origin);
  const int side = int(2 * reach);
  for (const auto square : G::Square::all()) {
    const auto piece = setup.board[square];
    if (!piece) continue;
    const Point point = point_of(square);
    pen.stamp(cache.pieces[piece.index()], {board.x(point) - reach, board.y(point) - reach, side, side},
              [&](Pen& sprite) {
                cairo_translate(sprite.cr(), reach, reach);
                draw_piece(sprite, piece, board.cell, style_);
              });
  }
  const auto occupied = [&](Point point) { return bool(setup.board[G::Square::at(point.file, point.rank)]); };
  for (const Mark& mark : scene.marks) draw_mark(pen, board, style_.theme, mark, occupied);
}

void Painter::paint(Pen& pen, const Scene& scene, const DiagramBox& box) {
  SpriteCache& cache = caches_[int(scene.game())];
  const Layout& board = cache.layout;
  if (keeps_boards_)
    pen.stamp(cache.board, {0, 0, board.width, board.height}, [&](Pen& empty) { draw_board(empty, board, style_); });
  else
    draw_board(pen, board, style_);
  if (!style_.transparent && box.height > board.height) {
    cairo_rectangle(pen.cr(), 0, board.height, box.width, box.height - board.height);
    pen.fill(style_.theme.paper);
  }
  if (scene.last_move) draw_last_move(pen, board, style_.theme, *scene.last_move);
  std::visit([&](const auto& setup) { paint_setup(pen, cache, setup, scene); }, scene.setup);
  if (style_.shows_turn) draw_turn(pen, board, style_.theme, scene.side_to_move());
}

void Painter::paint(cairo_t* cr, const Scene& scene, const DiagramBox& box) {
  Pen pen(cr);
  paint(pen, scene, box);
}

Result<Image> Painter::render(const Scene& scene, int least_height) {
  DiagramBox box = measure(scene);
  box.height = std::max(box.height, least_height);
  Image image(box.width, box.height);
  if (style_.on_white) std::ranges::fill(image.pixels, 0xFFFFFFFF);
  const Context cr = image.context();
  paint(cr.get(), scene, box);
  set_source(cr.get(), style_.theme.caption);
  box.caption.draw(cr.get(), box.caption_x, box.caption_y);
  cairo_surface_flush(cairo_get_target(cr.get()));
  if (const Result<> drawn = check(cairo_status(cr.get())); !drawn) return fail(drawn.error());
  return image;
}

}  // namespace chuhe::draw
