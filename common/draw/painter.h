#pragma once

#include <array>

#include "common/draw/canvas.h"
#include "common/draw/caption.h"
#include "common/draw/layout.h"

namespace chuhe::draw {

/// A diagram's size with its caption, and where the caption goes.
struct DiagramBox {
  Caption caption;
  double font_size = 0;
  double caption_x = 0;
  double caption_y = 0;
  int width = 0;
  int height = 0;
};

/// Cairo 1.16's SVG writer keeps a reference to every sprite, so only finishing one frees its drawing.
struct SpriteDeleter {
  void operator()(cairo_surface_t* surface) const {
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
  }
};
/// A drawing that is made once and copied many times.
using Sprite = std::unique_ptr<cairo_surface_t, SpriteDeleter>;

/// Draws diagrams, for every image format. It draws each piece once as a sprite and copies it from then on, which makes
/// batches quick and vector files small. So one painter serves one kind of surface, on one thread.
class Painter {
 public:
  /// With `keeps_boards`, the empty boards are kept as sprites too.
  Painter(const Style& style, bool keeps_boards);

  const Layout& layout(GameKind game) const { return caches_[int(game)].layout; }
  DiagramBox measure(const Scene& scene) const;
  /// Draws all but the caption's text.
  void paint(cairo_t* cr, const Scene& scene, const DiagramBox& box);

  /// The whole diagram as pixels, at least `least_height` high.
  Result<Image> render(const Scene& scene, int least_height = 0);

 private:
  /// One game's layout, and the sprites that have been drawn for it.
  struct SpriteCache {
    Layout layout;
    Sprite board;
    std::array<Sprite, Xiangqi::Piece::kCount> pieces;
  };

  template <Game G>
  void paint_setup(cairo_t* cr, SpriteCache& cache, const Setup<G>& setup, const Scene& scene);

  Style style_;
  bool keeps_boards_;
  std::array<SpriteCache, 2> caches_;
};

}  // namespace chuhe::draw
