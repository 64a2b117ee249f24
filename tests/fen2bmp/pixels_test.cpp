#include <algorithm>
#include <cmath>
#include <set>

#include <gtest/gtest.h>

#include "common/draw/painter.h"
#include "common/notation/fen.h"
#include "fen2bmp/formats/bmp.h"
#include "fen2bmp/formats/classic.h"
#include "fen2bmp/formats/palette.h"
#include "tests/support/scratch.h"

namespace chuhe::fen2bmp {
namespace {

constexpr std::uint32_t kWhite = 0xFFFFFFFF;
constexpr std::uint32_t kBlack = 0xFF000000;
constexpr std::uint32_t kRed = 0xFFFF0000;
constexpr std::uint32_t kTeal = 0xFF008080;

draw::Style bare(std::string_view theme, int size) {
  return {.theme = *draw::load_theme(theme), .size = size, .coordinates = draw::Coordinates::None};
}

draw::Image render(const AnySetup& setup, const draw::Style& style) {
  return *draw::Painter(style, false).render({setup});
}

template <Game G>
std::vector<typename G::Piece> all_pieces() {
  std::vector<typename G::Piece> pieces;
  for (const Color color : kColors)
    for (int type = 1; type <= int(G::PieceType::King); ++type) pieces.emplace_back(color, typename G::PieceType(type));
  return pieces;
}

/// Where the top left piece is, and how far apart pieces are.
struct Spacing {
  int x, y, cell;
};

/// How two images differ in the middle of a cell of each.
int difference(const draw::Image& a, int ax, int ay, const draw::Image& b, int bx, int by, int reach) {
  int sum = 0;
  for (int dy = -reach; dy <= reach; ++dy) {
    const auto* p = reinterpret_cast<const std::uint8_t*>(&a.pixels[(ay + dy) * a.width + ax - reach]);
    const auto* q = reinterpret_cast<const std::uint8_t*>(&b.pixels[(by + dy) * b.width + bx - reach]);
    for (int i = 0; i < 4 * (2 * reach + 1); ++i) sum += p[i] > q[i] ? p[i] - q[i] : q[i] - p[i];
  }
  return sum;
}

/// Reads random placements back as a person would: by the likeness of each cell to a board full of one kind of piece,
/// seen by Red. So a character that turned with the board, or two pieces that look alike, would be misread.
template <Game G>
void expect_read_back(const std::function<draw::Image(const Setup<G>&, draw::View)>& draw, Spacing at,
                      std::uint64_t seed) {
  using Square = typename G::Square;
  std::vector<typename G::Piece> pieces = all_pieces<G>();
  pieces.emplace_back();
  std::vector<draw::Image> samples;
  for (const auto piece : pieces) {
    Setup<G> full;
    std::ranges::fill(full.board.items, piece);
    samples.push_back(draw(full, {}));
  }
  Random random(seed);
  for (const draw::View view :
       {draw::View{false, false}, draw::View{true, false}, draw::View{false, true}, draw::View{true, true}}) {
    Setup<G> setup;
    for (auto& piece : setup.board.items)
      piece = random.below(3) == 0 ? pieces.back() : pieces[random.below(pieces.size())];
    const draw::Image image = draw(setup, view);
    Setup<G> read;
    for (int row = 0; row < Square::kRanks; ++row)
      for (int column = 0; column < Square::kFiles; ++column) {
        const int x = at.x + column * at.cell;
        const int y = at.y + row * at.cell;
        std::vector<int> differences(samples.size());
        // A mirror may exchange the colours of the squares.
        const int other_x = at.x + (Square::kFiles - 1 - column) * at.cell;
        for (std::size_t i = 0; i < samples.size(); ++i) {
          differences[i] = difference(image, x, y, samples[i], x, y, at.cell / 4);
          if (view.mirrored)
            differences[i] = std::min(differences[i], difference(image, x, y, samples[i], other_x, y, at.cell / 4));
        }
        Square square = Square::at(column, Square::kRanks - 1 - row);
        if (view.from_black) square = Square(Square::kCount - 1 - square.index());
        if (view.mirrored) square = square.mirrored();
        read.board[square] = pieces[std::ranges::min_element(differences) - differences.begin()];
      }
    EXPECT_EQ(to_fen(read), to_fen(setup)) << "Black's view " << view.from_black << ", mirrored " << view.mirrored;
  }
}

template <Game G>
void expect_painted_read_back(draw::Style style, GameKind game, std::uint64_t seed) {
  const draw::Layout layout(game, style);
  std::vector<draw::Painter> painters;
  for (int view = 0; view < 4; ++view) {
    style.view = {view >= 2, view % 2 == 1};
    painters.emplace_back(style, true);
  }
  expect_read_back<G>([&](const Setup<G>& setup,
                          draw::View view) { return *painters[2 * view.from_black + view.mirrored].render({setup}); },
                      {int(layout.origin), int(layout.origin), layout.cell}, seed);
}

TEST(Pixels, EveryPieceReadsBackInEveryThemeAndView) {
  std::uint64_t seed = 0;
  for (const std::string_view theme : draw::kThemeNames) {
    SCOPED_TRACE(theme);
    draw::Style style{.theme = *draw::load_theme(theme), .size = 200};
    expect_painted_read_back<Chess>(style, GameKind::Chess, ++seed);
    for (const draw::PieceSet set :
         {draw::PieceSet::Traditional, draw::PieceSet::Simplified, draw::PieceSet::Western, draw::PieceSet::Letters}) {
      style.pieces = set;
      expect_painted_read_back<Xiangqi>(style, GameKind::Xiangqi, ++seed);
    }
  }
  expect_painted_read_back<Xiangqi>(bare("wood", 600), GameKind::Xiangqi, ++seed);
  expect_painted_read_back<Chess>(bare("wood", 600), GameKind::Chess, ++seed);
}

TEST(Pixels, EveryClassicPieceReadsBack) {
  for (const bool mono : {false, true}) {
    const TileSet tiles(mono);
    const auto draw = [&](const auto& setup, draw::View view) { return tiles.render({setup}, view); };
    expect_read_back<Xiangqi>(draw, {8, 9, 24}, 1);
    expect_read_back<Chess>(draw, {16, 16, 32}, 2);
  }
}

TEST(Pixels, RedIsRedAndA1IsDark) {
  const draw::Style style = bare("flat", 400);
  const draw::Layout board(GameKind::Xiangqi, style);
  const draw::Image xiangqi = render(Position<Xiangqi>::start().setup(), style);
  EXPECT_EQ(xiangqi.at(int(board.origin), int(board.row_y(9.42))), 0xFFC8372D);
  EXPECT_EQ(xiangqi.at(int(board.origin), int(board.row_y(0.42))), 0xFF2B333D);
  const draw::Image chess = render(chuhe::Setup<Chess>(), style);
  EXPECT_EQ(chess.at(30, 370), 0xFF8CA5B5);
  EXPECT_EQ(chess.at(30, 30), 0xFFE6EBEE);
}

TEST(Pixels, LinesAreSharpAndMarginsEvenAtAnySize) {
  for (const int size : {100, 137, 200, 333, 600, 601, 1000, 2000}) {
    SCOPED_TRACE(size);
    const draw::Style style = bare("print", size);
    const draw::Layout board(GameKind::Xiangqi, style);
    const draw::Image image = render(chuhe::Setup<Xiangqi>(), style);
    ASSERT_EQ(image.width, size);
    // One cut across and one down, clear of the palaces and the river's text, meet only straight lines.
    std::vector<std::uint32_t> across(image.width);
    std::vector<std::uint32_t> down(image.height);
    for (int x = 0; x < image.width; ++x) across[x] = image.at(x, int(board.row_y(2.5)));
    for (int y = 0; y < image.height; ++y) down[y] = image.at(int(board.column_x(0.5)), y);
    std::set<std::ptrdiff_t> margins;
    for (const auto& cut : {across, down}) {
      EXPECT_EQ(std::set(cut.begin(), cut.end()), std::set({kBlack, kWhite}));
      margins.insert(std::find(cut.begin(), cut.end(), kBlack) - cut.begin());
      margins.insert(std::find(cut.rbegin(), cut.rend(), kBlack) - cut.rbegin());
    }
    // An even width cannot be shared equally around lines of one pixel.
    EXPECT_LE(*margins.rbegin() - *margins.begin(), size < 600 || size == 601 ? 1 : 0);
  }
}

TEST(Pixels, CharactersAreCentredOnTheirDiscs) {
  draw::Style style = bare("print", 600);
  style.theme.black_ink = {0xFF0000FF};
  style.theme.red_ink = {0xFF0000FF};
  style.theme.black_face = style.theme.red_face;
  for (const draw::PieceSet set : {draw::PieceSet::Traditional, draw::PieceSet::Simplified, draw::PieceSet::Letters}) {
    style.pieces = set;
    draw::Painter painter(style, true);
    const draw::Layout& board = painter.layout(GameKind::Xiangqi);
    for (const auto piece : all_pieces<Xiangqi>()) {
      chuhe::Setup<Xiangqi> setup;
      setup.board[Xiangqi::Square::at(0, 9)] = piece;
      const draw::Image image = *painter.render({setup});
      std::set<double> xs;
      std::set<double> ys;
      for (int y = 0; y < 2 * board.origin; ++y)
        for (int x = 0; x < 2 * board.origin; ++x) {
          const double dx = x + 0.5 - board.origin;
          const double dy = y + 0.5 - board.origin;
          if (std::hypot(dx, dy) > 0.35 * board.cell || (image.at(x, y) & 0xFF) > 200) continue;
          xs.insert(dx);
          ys.insert(dy);
        }
      ASSERT_GT(xs.size(), 15U);
      EXPECT_NEAR(*xs.begin(), -*xs.rbegin(), 1) << fen_letter<Xiangqi>(piece);
      EXPECT_NEAR(*ys.begin(), -*ys.rbegin(), 1) << fen_letter<Xiangqi>(piece);
    }
  }
}

TEST(Pixels, CoordinatesAndMarksFollowTheView) {
  draw::Style style{.theme = *draw::load_theme("print"), .size = 400};
  draw::Scene scene{.setup = chuhe::Setup<Xiangqi>(),
                    .marks = {*draw::parse_mark("b1:dot:#ff0000", GameKind::Xiangqi)}};
  const draw::Layout board(GameKind::Xiangqi, style);
  const auto x = [&](int column) { return int(board.column_x(column)); };
  const draw::Image red = *draw::Painter(style, false).render(scene);
  style.view.from_black = true;
  const draw::Image black = *draw::Painter(style, false).render(scene);
  EXPECT_EQ(red.at(x(1), int(board.row_y(8))), kRed);
  EXPECT_EQ(black.at(x(7), int(board.row_y(1))), kRed);

  // Red's 九 goes from the bottom left to the top right, upright.
  const int below = int(board.row_y(9) + board.label_distance());
  const int above = int(board.origin - board.label_distance());
  std::vector<int> differences(9);
  for (int column = 0; column < 9; ++column)
    differences[column] = difference(red, x(0), below, black, x(column), above, 7);
  EXPECT_EQ(std::ranges::min_element(differences) - differences.begin(), 8);
}

TEST(Pixels, AnArrowReachesEmptyPointsAndSparesCharacters) {
  const draw::Style style = bare("flat", 400);
  const draw::Layout board(GameKind::Xiangqi, style);
  const auto with = [&](const char* arrow) {
    const draw::Scene scene{.setup = Position<Xiangqi>::start().setup(),
                            .marks = {*draw::parse_arrow(arrow, GameKind::Xiangqi)}};
    return *draw::Painter(style, false).render(scene);
  };
  const draw::Image plain = render(Position<Xiangqi>::start().setup(), style);
  const auto change = [&](const char* arrow, draw::Point point) {
    const int x = int(board.x(point));
    const int y = int(board.y(point));
    return difference(plain, x, y, with(arrow), x, y, board.cell / 4);
  };
  EXPECT_EQ(change("h2h9", {7, 2}), 0);
  EXPECT_EQ(change("h2h9", {7, 7}), 0);
  EXPECT_GT(change("h2h9", {7, 8}), 0);
  EXPECT_EQ(change("h2h9", {7, 9}), 0);
  EXPECT_EQ(change("a0b0", {0, 0}), 0);
  EXPECT_GT(change("e2e5", {4, 2}), 0);
  EXPECT_GT(change("e2e5", {4, 5}), 0);
}

TEST(Pixels, TransparencyLeavesOnlyTheDrawing) {
  draw::Style style = bare("wood", 200);
  style.transparent = true;
  const draw::Image image = render(Position<Xiangqi>::start().setup(), style);
  EXPECT_EQ(image.at(0, 0), 0U);
  EXPECT_EQ(image.at(100, 110), 0U);
  EXPECT_EQ(image.at(100, 15) >> 24, 0xFFU);
}

TEST(Classic, HasTheOldGeometry) {
  const draw::Image board = TileSet(false).render({chuhe::Setup<Xiangqi>()}, {});
  for (int x = 0; x < board.width; ++x)
    EXPECT_EQ(board.at(x, 70), x % 24 == 8 || x == 6 || x == 202 ? kBlack : kWhite) << x;
  for (int y = 0; y < board.height; ++y)
    EXPECT_EQ(board.at(20, y), y % 24 == 9 || y == 7 || y == 227 ? kBlack : kWhite) << y;
  const draw::Scene start{Position<Xiangqi>::start().setup()};
  EXPECT_EQ(TileSet(false).render(start, {}).at(1, 225), kRed);
  EXPECT_EQ(TileSet(true).render(start, {}).at(1, 225), kWhite);
  EXPECT_EQ(TileSet(true).render(start, {}).at(1, 9), kTeal);
  const draw::Image chess = TileSet(true).render({chuhe::Setup<Chess>()}, {});
  EXPECT_EQ(std::ranges::count(chess.pixels, kTeal), 256 * 256 / 4);
}

TEST(Classic, TakesAUsersTilesByTheOldNames) {
  const auto plain = [](int side, std::uint32_t colour) {
    draw::Image tile(side, side);
    std::ranges::fill(tile.pixels, colour);
    return write_bmp(tile, kClassicPalette);
  };
  EXPECT_EQ(plain(18, kRed).size(), 334U);
  const test::Scratch folder;
  folder.write("crkm.bmp", plain(18, 0xFF00FF00));
  folder.write("BWKM.BMP", plain(32, 0xFF0000FF));
  TileSet tiles(true);
  ASSERT_TRUE(tiles.load(folder.path()));
  const draw::Image xiangqi = tiles.render({Position<Xiangqi>::start().setup()}, {});
  EXPECT_EQ(std::ranges::count(xiangqi.pixels, 0xFF00FF00), 18 * 18);
  EXPECT_EQ(xiangqi.at(96, 216), 0xFF00FF00);
  EXPECT_EQ(tiles.render({Position<Chess>::start().setup()}, {}).at(128, 224), 0xFF0000FF);

  folder.write("CBK.BMP", plain(20, kRed));
  EXPECT_TRUE(tiles.load(folder.path()).error().message.ends_with("CBK.BMP: it has 20 x 20 pixels instead of 18 x 18"));
}

TEST(Bmp, ReadsBackAndSurvivesDamage) {
  Random random(3);
  draw::Image image(19, 5);
  for (std::uint32_t& pixel : image.pixels) pixel = 0xFF000000 | kClassicPalette[random.below(16)];
  for (const std::string& bytes : {write_bmp(image), write_bmp(image, kClassicPalette)}) {
    EXPECT_EQ(read_bmp(bytes, 19, 5)->pixels, image.pixels);
    for (std::size_t size = 0; size < bytes.size(); ++size)
      EXPECT_FALSE(read_bmp(bytes.substr(0, size), 19, 5)) << size;
    for (int i = 0; i < 500; ++i) {
      std::string damaged = bytes;
      damaged[random.below(54)] = char(random.next());
      const Result<draw::Image> read = read_bmp(damaged, 19, 5);
      EXPECT_TRUE(!read || read->pixels.size() == image.pixels.size());
    }
  }
}

TEST(Palette, KeepsFewColoursExactly) {
  const std::vector<std::uint32_t> palette = choose_palette({{kWhite, 900}, {0xFFFEFFFF, 1}, {kTeal, 5}}, 16);
  EXPECT_EQ(std::set(palette.begin(), palette.end()), std::set<std::uint32_t>({0xFFFFFF, 0xFEFFFF, 0x008080}));
}

}  // namespace
}  // namespace chuhe::fen2bmp
