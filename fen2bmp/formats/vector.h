#pragma once

#include <span>

#include "fen2bmp/scene.h"

// SVG and PDF. In both, the board is outlines, and a caption is text that can be searched and copied.
namespace chuhe::fen2bmp {

Result<std::string> write_svg(const Scene& scene, const Look& look);

/// A page that fits one diagram, to be placed in a document. It has 96 of the look's pixels to the inch.
Result<std::string> write_pdf(const Scene& scene, const Look& look);

/// In points.
struct Paper {
  double width = 595.276;
  double height = 841.89;
};

struct Grid {
  int columns = 2;
  int rows = 3;
};

struct Sheet {
  Paper paper;
  Grid grid;
  std::string title;
};

/// As many numbered pages as the scenes fill.
Result<std::string> write_pdf_sheets(std::span<const Scene> scenes, const Look& look, const Sheet& sheet);

}  // namespace chuhe::fen2bmp
