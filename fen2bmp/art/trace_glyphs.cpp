// A step of the build: writes the outlines of the board's characters as C++, in the form that outline.h describes.

#include <fstream>
#include <string>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_BBOX_H
#include FT_OUTLINE_H

#include "common/core/result.h"

namespace chuhe::fen2bmp {
namespace {

constexpr int kEm = 1000;

struct Repertoire {
  std::u32string_view characters;
  int extra_weight;  ///< in thousandths of the em
  int middle;        ///< the height that goes to the origin, so that a row shares a baseline; 0 for the ink's middle
};

// Pieces are carved, so their strokes are heavier than those of text.
constexpr Repertoire kChinese[] = {{U"帥仕相傌俥炮兵將士象馬車砲卒帅将马车", 14, 0},
                                   {U"楚河漢汉界一二三四五六七八九", 0, 0}};
constexpr Repertoire kLatin[] = {{U"0123456789", 10, 365}, {U"abcdefghi", 10, 320}, {U"KAEHRCP", 44, 0}};

int add(void* path, char command, std::initializer_list<const FT_Vector*> points) {
  std::string& text = *static_cast<std::string*>(path);
  text += command;
  for (const FT_Vector* point : points) text += fmt::format("{} {} ", point->x, -point->y);
  return 0;
}

Result<std::string> trace(FT_Face face, char32_t code, const Repertoire& repertoire) {
  if (FT_Get_Char_Index(face, code) == 0 || FT_Load_Char(face, code, FT_LOAD_NO_SCALE) != 0)
    return fail("{} lacks U+{:04X}", face->family_name, unsigned(code));
  FT_Outline* outline = &face->glyph->outline;
  const FT_Fixed scale = FT_DivFix(kEm, face->units_per_EM);
  const FT_Matrix to_em = {scale, 0, 0, scale};
  FT_Outline_Transform(outline, &to_em);
  FT_Outline_Embolden(outline, repertoire.extra_weight);
  FT_BBox ink;
  FT_Outline_Get_BBox(outline, &ink);
  FT_Outline_Translate(outline, -(ink.xMin + ink.xMax) / 2,
                       repertoire.middle != 0 ? -repertoire.middle : -(ink.yMin + ink.yMax) / 2);
  using Point = const FT_Vector*;
  const FT_Outline_Funcs steps = {
      .move_to = [](Point to, void* path) { return add(path, 'M', {to}); },
      .line_to = [](Point to, void* path) { return add(path, 'L', {to}); },
      .conic_to = [](Point via, Point to, void* path) { return add(path, 'Q', {via, to}); },
      .cubic_to = [](Point first, Point second, Point to, void* path) { return add(path, 'C', {first, second, to}); }};
  std::string path;
  if (FT_Outline_Decompose(outline, &steps, &path) != 0) return fail("U+{:04X} has no outline", unsigned(code));
  return path;
}

template <std::size_t Count>
Result<> add_cases(FT_Library library, const char* font, const Repertoire (&repertoires)[Count], std::string& source) {
  FT_Face face = nullptr;  // the library owns it
  if (FT_New_Face(library, font, 0, &face) != 0) return fail("{}: not a font", font);
  for (const Repertoire& repertoire : repertoires)
    for (const char32_t code : repertoire.characters) {
      const Result<std::string> path = trace(face, code, repertoire);
      if (!path) return fail(path.error());
      source += fmt::format("    case {}: return \"{}\";\n", unsigned(code), *path);
    }
  return {};
}

Result<> write_glyphs(const char* chinese_font, const char* latin_font, const char* output) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) return fail("FreeType does not start");
  std::string source =
      "#include <string_view>\nnamespace chuhe::fen2bmp {\n"
      "std::string_view glyph_outline(char32_t code) {\n  switch (code) {\n";
  Result<> done = add_cases(library, chinese_font, kChinese, source);
  if (done) done = add_cases(library, latin_font, kLatin, source);
  FT_Done_FreeType(library);
  if (done && !(std::ofstream(output) << source << "  }\n  return {};\n}\n}\n" << std::flush))
    return fail("{} cannot be written", output);
  return done;
}

}  // namespace
}  // namespace chuhe::fen2bmp

int main(int argc, char** argv) {
  const chuhe::Result<> done = argc == 4 ? chuhe::fen2bmp::write_glyphs(argv[1], argv[2], argv[3])
                                         : chuhe::fail("usage: CHINESE_FONT LATIN_FONT OUTPUT");
  if (!done) std::fprintf(stderr, "%s\n", done.error().message.c_str());
  return done ? chuhe::kExitDone : chuhe::kExitNothingDone;
}
