#include "fen2bmp/formats/png.h"

#include <algorithm>
#include <cmath>

#include <png.h>

// Cairo's own writer tries every filter and a slow compression, which takes several times as long as the drawing.
namespace chuhe::fen2bmp {
namespace {

constexpr int kCompressionLevel = 3;
constexpr double kMetresPerInch = 0.0254;

void unpack_row(const draw::Image& image, int y, bool opaque, png_byte* out) {
  for (int x = 0; x < image.width; ++x) {
    const std::uint32_t pixel = image.at(x, y);
    const std::uint32_t alpha = pixel >> 24;
    for (const int shift : {16, 8, 0}) {
      const std::uint32_t value = pixel >> shift & 0xFF;
      *out++ = opaque || alpha == 0 ? value : (value * 255 + alpha / 2) / alpha;
    }
    if (!opaque) *out++ = alpha;
  }
}

/// libpng leaves this function by `longjmp` on a fault, so it owns nothing.
bool compress(png_structp png, png_infop info, const draw::Image& image, bool opaque, int dpi, png_byte* row) {
  if (setjmp(png_jmpbuf(png))) return false;
  png_set_IHDR(png, info, image.width, image.height, 8, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  const auto per_metre = png_uint_32(std::lround(dpi / kMetresPerInch));
  if (dpi > 0) png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
  png_set_filter(png, 0, PNG_FILTER_NONE);
  png_set_compression_level(png, kCompressionLevel);
  png_write_info(png, info);
  for (int y = 0; y < image.height; ++y) {
    unpack_row(image, y, opaque, row);
    png_write_row(png, row);
  }
  png_write_end(png, info);
  return true;
}

}  // namespace

Result<std::string> write_png(const draw::Image& image, int dpi) {
  const bool opaque = std::ranges::all_of(image.pixels, [](std::uint32_t pixel) { return pixel >> 24 == 0xFF; });
  std::string bytes;
  std::vector<png_byte> row(4 * image.width);
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp from, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(from))->append(reinterpret_cast<const char*>(data), size);
  };
  if (info) png_set_write_fn(png, &bytes, append, [](png_structp) {});
  const bool done = info && compress(png, info, image, opaque, dpi, row.data());
  png_destroy_write_struct(&png, &info);
  if (!done) return fail("the PNG could not be compressed");
  return bytes;
}

}  // namespace chuhe::fen2bmp
