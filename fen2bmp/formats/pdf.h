#pragma once

#include <span>

#include "common/draw/paper.h"
#include "common/draw/scene.h"

// PDF. The board is outlines, and a caption is text that can be searched and copied.
namespace chuhe::fen2bmp {

/// A page that fits one diagram, to be placed in a document. It has 96 pixels to the inch.
Result<std::string> write_pdf(const draw::Scene& scene, const draw::Style& style);

/// How many diagrams go across and down a page.
struct Grid {
  int columns = 2;
  int rows = 3;
};

/// The layout of PDF pages that hold several diagrams.
struct Sheet {
  draw::Paper paper;
  Grid grid;
  std::string title;
};

/// As many numbered pages as the scenes fill.
Result<std::string> write_pdf_sheets(std::span<const draw::Scene> scenes, const draw::Style& style, const Sheet& sheet);

}  // namespace chuhe::fen2bmp
