#include "fen2bmp/formats/classic.h"

#include <algorithm>
#include <filesystem>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/notation/fen.h"
#include "fen2bmp/formats/bmp.h"
#include "fen2bmp/formats/classic_art.h"

namespace chuhe::fen2bmp {
namespace {

constexpr std::size_t kLongestTileFile = 1 << 20;

std::string board_name(Xiangqi /*game*/, bool /*mono*/) { return "CBOARD.BMP"; }
std::string board_name(Chess /*game*/, bool mono) { return mono ? "BOARDM.BMP" : "BOARD.BMP"; }

std::string tile_name(Xiangqi::Piece piece, bool /*dark_square*/, bool mono) {
  const bool red = piece.color() == Color::Red;
  return fmt::format("C{}{}{}.BMP", red ? 'R' : 'B', to_upper(fen_letter<Xiangqi>(piece)), red && mono ? "M" : "");
}

std::string tile_name(Chess::Piece piece, bool dark_square, bool mono) {
  return fmt::format("{}{}{}{}.BMP", dark_square ? 'B' : 'W', piece.color() == Color::White ? 'W' : 'B',
                     to_upper(fen_letter<Chess>(piece)), dark_square && mono ? "M" : "");
}

}  // namespace

TileSet::TileSet(bool mono) : mono_(mono) {
  add_own_tiles<Xiangqi>();
  add_own_tiles<Chess>();
}

template <Game G>
void TileSet::add_own_tiles() {
  tiles_[board_name(G(), mono_)] = classic_board(G(), mono_);
  for (const Color color : kColors)
    for (int type = 1; type <= int(G::PieceType::King); ++type) {
      const typename G::Piece piece(color, typename G::PieceType(type));
      tiles_[tile_name(piece, false, mono_)] = tiles_[tile_name(piece, true, mono_)] = classic_tile(piece, mono_);
    }
}

Result<std::vector<std::string>> TileSet::load(const std::string& folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (const auto& file : std::filesystem::directory_iterator(folder, error)) {
    std::string name = file.path().filename().string();
    std::ranges::transform(name, name.begin(), to_upper);
    const auto tile = tiles_.find(name);
    if (tile == tiles_.end()) continue;
    const Result<std::string> bytes = read_file(paths.emplace_back(file.path().string()), kLongestTileFile);
    if (!bytes) return fail(bytes.error());
    Result<draw::Image> image = read_bmp(*bytes, tile->second.width, tile->second.height);
    if (!image) return fail("{}: {}", printable(paths.back()), image.error().message);
    tile->second = std::move(*image);
  }
  if (error) return fail("{}: {}", printable(folder), translate(error.message()));
  if (paths.empty())
    return fail("{}: there is no tile with a name such as CBOARD.BMP, {} or WWK.BMP", printable(folder),
                tile_name(Xiangqi::Piece(Color::Red, Xiangqi::PieceType::King), false, mono_));
  return paths;
}

template <Game G>
draw::Image TileSet::render_setup(const Setup<G>& setup, draw::View view) const {
  using Square = typename G::Square;
  constexpr int kStep = ClassicGeometry<G>::kStep;
  draw::Image image = tiles_.at(board_name(G(), mono_));
  for (int row = 0; row < Square::kRanks; ++row)
    for (int column = 0; column < Square::kFiles; ++column) {
      const auto piece = setup.board[view.square_at<Square>(column, row)];
      if (!piece) continue;
      const draw::Image& tile = tiles_.at(tile_name(piece, (column + row) % 2 == 1, mono_));
      for (int y = 0; y < tile.height; ++y)
        for (int x = 0; x < tile.width; ++x)
          if (tile.at(x, y) != 0) image.pixels[(kStep * row + y) * image.width + kStep * column + x] = tile.at(x, y);
    }
  return image;
}

draw::Image TileSet::render(const draw::Scene& scene, draw::View view) const {
  return std::visit([&](const auto& setup) { return render_setup(setup, view); }, scene.setup);
}

}  // namespace chuhe::fen2bmp
