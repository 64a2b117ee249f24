// A step of the build: takes the outlines of the boards' characters from the fonts, so that no program or page needs a
// font to draw a board. An outline is an SVG path, centred on the origin, with 1000 units to the em and y downwards.
// The output is a JavaScript module for the web pages, or C++ for common/draw.

#include <fstream>
#include <span>
#include <string>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_BBOX_H
#include FT_OUTLINE_H

#include "common/core/result.h"

namespace chuhe {
namespace {

constexpr int kEm = 1000;

/// In the order of the command line.
enum class Font : std::uint8_t { Chinese, Serif, Sans };

/// Characters that are traced alike.
struct GlyphSet {
  Font font;
  std::u32string_view characters;
  int extra_weight = 0;  ///< in thousandths of the em
  int middle = 0;  ///< the height that goes to the origin, so that a row shares a baseline; 0 for the ink's middle
};

constexpr GlyphSet kPageGlyphs[] = {{Font::Chinese, U"帥仕相傌俥炮兵將士象馬車砲卒楚河漢界一二三四五六七八九KABNRCP"},
                                    {Font::Sans, U"♔♕♖♗♘♙♚♛♜♝♞♟"}};

// Pieces are carved, so their strokes are heavier than those of text.
constexpr GlyphSet kDiagramGlyphs[] = {{Font::Chinese, U"帥仕相傌俥炮兵將士象馬車砲卒帅将马车", 14},
                                       {Font::Chinese, U"楚河漢汉界一二三四五六七八九"},
                                       {Font::Serif, U"0123456789", 10, 365},
                                       {Font::Serif, U"abcdefghi", 10, 320},
                                       {Font::Serif, U"KAEHRCP", 44}};

/// A source file to write, and the glyphs in it.
struct SourceFile {
  std::span<const GlyphSet> sets;
  std::string_view head;
  std::string_view entry;  ///< a format for the code point and the path
  std::string_view tail;
};

constexpr SourceFile kJavaScript = {
    kPageGlyphs,
    "// Outlines from LXGW WenKai (SIL Open Font License) and DejaVu Sans (Bitstream Vera licence).\n"
    "export const GLYPHS = {\n",
    "  [String.fromCodePoint({})]: '{}',\n", "};\n"};

constexpr SourceFile kCpp = {kDiagramGlyphs,
                             "#include <string_view>\nnamespace chuhe::draw {\n"
                             "std::string_view glyph_outline(char32_t code) {\n  switch (code) {\n",
                             "    case {}: return \"{}\";\n", "  }\n  return {};\n}\n}\n"};

int add_segment(void* path, char command, std::initializer_list<const FT_Vector*> points) {
  std::string& text = *static_cast<std::string*>(path);
  text += command;
  for (const FT_Vector* point : points) text += fmt::format("{} {} ", point->x, -point->y);
  text.pop_back();
  return 0;
}

Result<std::string> trace(FT_Face face, char32_t code, const GlyphSet& set) {
  if (FT_Get_Char_Index(face, code) == 0 || FT_Load_Char(face, code, FT_LOAD_NO_SCALE) != 0)
    return fail("{} lacks U+{:04X}", face->family_name, unsigned(code));
  FT_Outline* outline = &face->glyph->outline;
  const FT_Fixed scale = FT_DivFix(kEm, face->units_per_EM);
  const FT_Matrix to_em = {scale, 0, 0, scale};
  FT_Outline_Transform(outline, &to_em);
  FT_Outline_Embolden(outline, set.extra_weight);
  FT_BBox ink;
  FT_Outline_Get_BBox(outline, &ink);
  FT_Outline_Translate(outline, -(ink.xMin + ink.xMax) / 2, set.middle != 0 ? -set.middle : -(ink.yMin + ink.yMax) / 2);
  using Point = const FT_Vector*;
  const FT_Outline_Funcs steps = {
      .move_to = [](Point to, void* path) { return add_segment(path, 'M', {to}); },
      .line_to = [](Point to, void* path) { return add_segment(path, 'L', {to}); },
      .conic_to = [](Point via, Point to, void* path) { return add_segment(path, 'Q', {via, to}); },
      .cubic_to = [](Point a, Point b, Point to, void* path) { return add_segment(path, 'C', {a, b, to}); }};
  std::string path;
  if (FT_Outline_Decompose(outline, &steps, &path) != 0) return fail("U+{:04X} has no outline", unsigned(code));
  return path;
}

Result<std::string> source_text(FT_Library library, const SourceFile& file, std::span<char*> fonts) {
  std::string text(file.head);
  for (const GlyphSet& set : file.sets) {
    const char* font = fonts[int(set.font)];
    FT_Face face = nullptr;  // the library owns it
    if (FT_New_Face(library, font, 0, &face) != 0) return fail("{}: not a font", font);
    for (const char32_t code : set.characters) {
      const Result<std::string> path = trace(face, code, set);
      if (!path) return fail(path.error());
      text += fmt::format(fmt::runtime(file.entry), unsigned(code), *path);
    }
  }
  return text.append(file.tail);
}

Result<> write_glyphs(std::span<char*> arguments) {
  if (arguments.size() != 5) return fail("usage: OUTPUT.js|OUTPUT.cpp CHINESE_FONT SERIF_FONT SANS_FONT");
  const std::string output = arguments[1];
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) return fail("FreeType does not start");
  const Result<std::string> text =
      source_text(library, output.ends_with(".js") ? kJavaScript : kCpp, arguments.last(3));
  FT_Done_FreeType(library);
  if (!text) return fail(text.error());
  if (!(std::ofstream(output) << *text << std::flush)) return fail("{} cannot be written", output);
  return {};
}

}  // namespace

// This program links no library of ours, and speaks only English.
std::string vtr(fmt::string_view format, fmt::format_args args) { return fmt::vformat(format, args); }

}  // namespace chuhe

int main(int argc, char** argv) {
  const chuhe::Result<> done = chuhe::write_glyphs({argv, argv + argc});
  if (!done) std::fprintf(stderr, "%s\n", done.error().message.c_str());
  return done ? chuhe::kExitDone : chuhe::kExitNothingDone;
}
