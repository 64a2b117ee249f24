// A step of the build: writes the module glyphs.js, with the outlines of the characters that boards show.
#include <cstdio>
#include <fstream>
#include <string>
#include <string_view>

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>

namespace {

constexpr std::u32string_view kChinese = U"帥仕相傌俥炮兵將士象馬車砲卒楚河漢界一二三四五六七八九KABNRCP";
constexpr std::u32string_view kChess = U"♔♕♖♗♘♙♚♛♜♝♞♟";

/// Collects an SVG path, with 1000 units to the em and y downwards.
struct Pen {
  FT_Vector origin;
  long em;
  std::string path;

  template <char Command, class... Points>
  static int draw(Points... points, void* user) {
    Pen& pen = *static_cast<Pen*>(user);
    pen.path += Command;
    for (const FT_Vector* point : {points...})
      pen.path += std::to_string((point->x - pen.origin.x) * 1000 / pen.em) + ' ' +
                  std::to_string((pen.origin.y - point->y) * 1000 / pen.em) + ' ';
    pen.path.pop_back();
    return 0;
  }
};

bool add_glyphs(FT_Library library, const char* font, std::u32string_view characters, std::string& module) {
  using Point = const FT_Vector*;
  static constexpr FT_Outline_Funcs kSteps = {Pen::draw<'M', Point>, Pen::draw<'L', Point>,
                                              Pen::draw<'Q', Point, Point>, Pen::draw<'C', Point, Point, Point>};
  FT_Face face = nullptr;
  if (FT_New_Face(library, font, 0, &face) != 0) return false;
  for (char32_t character : characters) {
    if (FT_Get_Char_Index(face, character) == 0 || FT_Load_Char(face, character, FT_LOAD_NO_SCALE) != 0) return false;
    FT_BBox box;
    FT_Outline_Get_CBox(&face->glyph->outline, &box);
    Pen pen{{(box.xMin + box.xMax) / 2, (box.yMin + box.yMax) / 2}, face->units_per_EM};
    if (FT_Outline_Decompose(&face->glyph->outline, &kSteps, &pen) != 0) return false;
    module += "  [String.fromCodePoint(" + std::to_string(character) + ")]: '" + pen.path + "',\n";
  }
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  FT_Library library = nullptr;
  std::string module =
      "// Outlines from LXGW WenKai (SIL Open Font License) and DejaVu Sans (Bitstream Vera licence).\n"
      "export const GLYPHS = {\n";
  const bool done = argc == 4 && FT_Init_FreeType(&library) == 0 && add_glyphs(library, argv[2], kChinese, module) &&
                    add_glyphs(library, argv[3], kChess, module) && std::ofstream(argv[1]) << module << "};\n";
  FT_Done_FreeType(library);
  if (!done) std::fputs("cannot take the outlines; the arguments are OUTPUT CHINESE_FONT CHESS_FONT\n", stderr);
  return done ? 0 : 1;
}
