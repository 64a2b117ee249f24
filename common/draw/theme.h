#pragma once

#include <string>
#include <string_view>

#include "common/core/result.h"
#include "common/rules/types.h"

namespace chuhe::draw {

/// A colour, as 0xRRGGBBAA. The default is invisible.
struct Rgba {
  std::uint32_t rgba = 0;

  /// From 0 to 1. The channels are red, green, blue and opacity.
  double channel(int index) const { return (rgba >> (24 - 8 * index) & 0xFF) / 255.0; }
  bool visible() const { return (rgba & 0xFF) != 0; }
  /// With its opacity multiplied.
  Rgba faded(double factor) const { return {(rgba & ~0xFFU) | std::uint32_t((rgba & 0xFF) * factor)}; }
  bool operator==(const Rgba&) const = default;
};

/// Reads `#rgb`, `#rrggbb`, `#rrggbbaa`, or a name such as `red` or `none`.
Result<Rgba> parse_colour(std::string_view text);

/// The colours of a diagram. docs/fen2bmp.md says what each member colours.
struct Theme {
  Rgba board, grain, line, label;
  Rgba red_face, red_ink, red_rim, black_face, black_ink, black_rim;
  Rgba light_square, dark_square, white_figure, black_figure;
  Rgba last_move, last_square, arrow, mark, paper, caption;
  bool relief = false;
  bool hatch = false;

  bool operator==(const Theme&) const = default;
};

/// The first is the default.
inline constexpr std::string_view kThemeNames[] = {"wood", "flat", "print", "night"};

/// A built-in theme by its name, or else a theme file.
Result<Theme> load_theme(std::string_view name_or_path);
/// Errors start with `name` and the line.
Result<Theme> parse_theme(std::string_view text, std::string_view name);
std::string write_theme(const Theme& theme);

}  // namespace chuhe::draw
