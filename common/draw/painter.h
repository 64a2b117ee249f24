#pragma once

#include <array>

#include "common/draw/caption.h"
#include "common/draw/layout.h"
#include "common/draw/pen.h"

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

/// Draws diagrams, for every image format. It draws each piece once as a sprite and copies it from then on, which makes
/// batches quick and vector files small. So one painter serves one kind of surface, on one thread.
class Painter {
 public:
  /// With `keeps_boards`, the empty boards are kept as sprites too.
  Painter(const Style& style, bool keeps_boards);

  const Layout& layout(GameKind game) const { return caches_[int(game)].layout; }
  DiagramBox measure(const Scene& scene) const;
  /// Draws all but the caption's text.
  void paint(Pen& pen, const Scene& scene, const DiagramBox& box);
  void paint(cairo_t* cr, const Scene& scene, const DiagramBox& box);

  /// The whole diagram as pixels, at least `least_height` high.
  Result<Image> render(const Scene& scene, int least_height = 0);

 private:
  /// One game's layout, and the sprites that have been drawn for it.
  struct SpriteCache {
    Layout layout;
    Surface board;
    std::array<Surface, Xiangqi::Piece::kCount> pieces;
  };

  template <Game G>
  void paint_setup(Pen& pen, SpriteCache& cache, const Setup<G>& setup, const Scene& scene);

  Style style_;
  bool keeps_boards_;
  std::array<SpriteCache, 2> caches_;
};

}  // namespace chuhe::draw
