#pragma once

#include <array>

#include "fen2bmp/draw/canvas.h"
#include "fen2bmp/draw/caption.h"
#include "fen2bmp/draw/layout.h"

namespace chuhe::fen2bmp {

/// A diagram's caption, set, and the size of the whole.
struct Plate {
  Caption caption;
  double font_size = 0;
  double caption_x = 0;
  double caption_y = 0;
  int width = 0;
  int height = 0;
};

/// Cairo 1.16's SVG writer keeps a reference to every stamp, so only finishing one frees its drawing.
struct StampDeleter {
  void operator()(cairo_surface_t* surface) const {
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
  }
};
using Stamp = std::unique_ptr<cairo_surface_t, StampDeleter>;

/// The one drawing routine, for every image format. It draws each piece once and stamps it from then on, which makes
/// batches quick and vector files small. So one painter serves one kind of surface, on one thread.
class Painter {
 public:
  /// With `keeps_boards`, the empty boards are stamped too.
  Painter(const Look& look, bool keeps_boards);

  const Layout& layout(GameKind game) const { return kits_[int(game)].layout; }
  Result<Plate> measure(const Scene& scene) const;
  /// Draws all but the caption's text.
  void paint(cairo_t* cr, const Scene& scene, const Plate& plate);

  /// The whole diagram as pixels, at least `least_height` high.
  Result<Image> render(const Scene& scene, int least_height = 0);

 private:
  struct Kit {
    Layout layout;
    Stamp board;
    std::array<Stamp, Xiangqi::Piece::kCount> pieces;
  };

  template <Game G>
  void paint_setup(cairo_t* cr, Kit& kit, const Setup<G>& setup, const Scene& scene);

  Look look_;
  bool keeps_boards_;
  std::array<Kit, 2> kits_;
};

}  // namespace chuhe::fen2bmp
