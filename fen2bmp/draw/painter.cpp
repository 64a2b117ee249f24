#include "fen2bmp/draw/painter.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "fen2bmp/draw/boards.h"
#include "fen2bmp/draw/marks.h"
#include "fen2bmp/draw/pieces.h"

namespace chuhe::fen2bmp {
namespace {

struct Box {
  double x, y;
  int width, height;
};

/// Paints `kept` into the box, having made it with `draw` if this is its first use.
void stamp(cairo_t* cr, Stamp& kept, const Box& box, const std::function<void(cairo_t*)>& draw) {
  if (!kept) {
    kept.reset(cairo_surface_create_similar(cairo_get_target(cr), CAIRO_CONTENT_COLOR_ALPHA, box.width, box.height));
    draw(Context(cairo_create(kept.get())).get());
  }
  cairo_set_source_surface(cr, kept.get(), box.x, box.y);
  cairo_paint(cr);
}

}  // namespace

Painter::Painter(const Look& look, bool keeps_boards)
    : look_(look),
      keeps_boards_(keeps_boards),
      kits_{Kit{Layout(GameKind::Xiangqi, look)}, Kit{Layout(GameKind::Chess, look)}} {}

Result<Plate> Painter::measure(const Scene& scene) const {
  const Layout& board = layout(scene.game());
  const double size = std::clamp(look_.least_caption_size, 0.046 * board.width, 0.08 * board.width);
  const double inset = 0.04 * board.width;
  const double padding = 0.55 * size;
  return Caption::set(scene.caption, look_.font, size, board.width - 2 * inset).map([&](const Caption& caption) {
    // On a paper of the board's own colour, the board's margin gives most of the space above the text.
    const double above = look_.transparent || look_.theme.paper == look_.theme.board ? 0.3 * padding : padding;
    const int band = scene.caption.empty() ? 0 : int(std::ceil(above + caption.height() + padding));
    return Plate{caption, size, inset, board.height + above, board.width, board.height + band};
  });
}

template <Game G>
void Painter::paint_setup(cairo_t* cr, Kit& kit, const Setup<G>& setup, const Scene& scene) {
  const Layout& board = kit.layout;
  // All centres share their fraction of a pixel, so a stamp always lands on whole pixels.
  const double reach = std::ceil(kPieceReach * board.cell) + board.origin - std::floor(board.origin);
  const int side = int(2 * reach);
  for (const auto square : G::Square::all()) {
    const auto piece = setup.board[square];
    if (!piece) continue;
    const Point point = point_of(square);
    stamp(cr, kit.pieces[piece.index()], {board.x(point) - reach, board.y(point) - reach, side, side},
          [&](cairo_t* sprite) {
            cairo_translate(sprite, reach, reach);
            draw_piece(sprite, piece, board.cell, look_);
          });
  }
  const auto occupied = [&](Point point) { return bool(setup.board[G::Square::at(point.file, point.rank)]); };
  for (const Mark& mark : scene.marks) draw_mark(cr, board, look_.theme, mark, occupied);
}

void Painter::paint(cairo_t* cr, const Scene& scene, const Plate& plate) {
  Kit& kit = kits_[int(scene.game())];
  const Layout& board = kit.layout;
  if (keeps_boards_)
    stamp(cr, kit.board, {0, 0, board.width, board.height}, [&](cairo_t* empty) { draw_board(empty, board, look_); });
  else
    draw_board(cr, board, look_);
  if (!look_.transparent && plate.height > board.height) {
    cairo_rectangle(cr, 0, board.height, plate.width, plate.height - board.height);
    fill(cr, look_.theme.paper);
  }
  if (scene.last_move) draw_last_move(cr, board, look_.theme, *scene.last_move);
  std::visit([&](const auto& setup) { paint_setup(cr, kit, setup, scene); }, scene.setup);
  if (look_.shows_turn) draw_turn(cr, board, look_.theme, scene.side_to_move());
}

Result<Image> Painter::render(const Scene& scene, int least_height) {
  Result<Plate> plate = measure(scene);
  if (!plate) return fail(plate.error());
  plate->height = std::max(plate->height, least_height);
  Image image(plate->width, plate->height);
  if (look_.on_white) std::ranges::fill(image.pixels, 0xFFFFFFFF);
  const Context cr = image.context();
  paint(cr.get(), scene, *plate);
  use(cr.get(), look_.theme.caption);
  plate->caption.draw(cr.get(), plate->caption_x, plate->caption_y);
  cairo_surface_flush(cairo_get_target(cr.get()));
  if (const Result<> drawn = check(cairo_status(cr.get())); !drawn) return fail(drawn.error());
  return image;
}

}  // namespace chuhe::fen2bmp
