#pragma once

#include <map>

#include "common/draw/canvas.h"
#include "common/draw/scene.h"

// The bitmaps of ElephantEye's FEN2BMP: a board with a tile pasted on it for each piece.
namespace chuhe::fen2bmp {

inline constexpr std::uint32_t kClassicPalette[] = {0x000000, 0x800000, 0x008000, 0x808000, 0x000080, 0x800080,
                                                    0x008080, 0xC0C0C0, 0x808080, 0xFF0000, 0x00FF00, 0xFFFF00,
                                                    0x0000FF, 0xFF00FF, 0x00FFFF, 0xFFFFFF};

/// The bitmaps of the boards and pieces, and the pasting of a diagram from them.
class TileSet {
 public:
  /// Our own artwork.
  explicit TileSet(bool mono);

  /// Takes the folder's bitmaps that have the old names, in any letter case. Ours stay in place of those that it lacks.
  /// Gives the paths that it read.
  Result<std::vector<std::string>> load(const std::string& folder);

  draw::Image render(const draw::Scene& scene, draw::View view) const;

 private:
  template <Game G>
  void add_own_tiles();
  template <Game G>
  draw::Image render_setup(const Setup<G>& setup, draw::View view) const;

  bool mono_;
  std::map<std::string, draw::Image> tiles_;  // by file name, in upper case
};

}  // namespace chuhe::fen2bmp
