#pragma once

#include <string>

#include <cairo.h>

#include "fen2bmp/formats/path_fitting.h"

namespace chuhe::fen2bmp {

/// Cairo's current path, in device space.
std::vector<Contour> contours_of(cairo_t* cr);

/// SVG's path data at its shortest: relative, and in whole multiples of the steps.
std::string path_data(const std::vector<Contour>& contours, double step_x = 1, double step_y = 1);

}  // namespace chuhe::fen2bmp
