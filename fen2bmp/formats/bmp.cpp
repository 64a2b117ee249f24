#include "fen2bmp/formats/bmp.h"

#include "common/core/bytes.h"
#include "fen2bmp/formats/palette.h"

namespace chuhe::fen2bmp {
namespace {

constexpr std::uint32_t kFileHeader = 14;
constexpr std::uint32_t kInfoHeader = 40;
constexpr std::uint32_t kPixelsPerMetre = 3780;  // 96 to the inch
constexpr std::uint32_t kBitFields = 3;          // a kind of "compression", with which editors save plain 32-bit pixels

constexpr std::uint32_t row_bytes(int width, int depth) { return (width * depth + 31) / 32 * 4; }

}  // namespace

std::string write_bmp(const draw::Image& image, std::span<const std::uint32_t> palette) {
  const std::uint16_t depth = palette.empty() ? 24 : 4;
  const std::uint32_t stride = row_bytes(image.width, depth);
  const std::uint32_t offset = kFileHeader + kInfoHeader + 4 * std::uint32_t(palette.size());
  const std::uint32_t size = stride * image.height;
  std::string bytes = "BM";
  const auto append = [&](std::initializer_list<std::uint32_t> fields) {
    for (const std::uint32_t field : fields) append_little_endian(bytes, field);
  };
  append({offset + size, 0, offset, kInfoHeader, std::uint32_t(image.width), std::uint32_t(image.height)});
  append_little_endian<std::uint16_t>(bytes, 1);
  append_little_endian(bytes, depth);
  append({0, size, kPixelsPerMetre, kPixelsPerMetre, 0, 0});
  for (const std::uint32_t colour : palette) append({colour & 0xFFFFFF});

  bytes.resize(offset + size);
  for (int y = 0; y < image.height; ++y) {
    char* row = &bytes[offset + std::size_t(image.height - 1 - y) * stride];
    for (int x = 0; x < image.width; ++x) {
      if (palette.empty())
        for (int channel = 0; channel < 3; ++channel) row[3 * x + channel] = char(image.at(x, y) >> 8 * channel);
      else
        row[x / 2] = char(row[x / 2] | nearest_colour(palette, image.at(x, y)) << (x % 2 == 0 ? 4 : 0));
    }
  }
  return bytes;
}

Result<draw::Image> read_bmp(std::string_view bytes, int width, int height) {
  ByteReader header(bytes);
  if (header.take(2) != "BM") return fail("it is not a BMP file");
  header.take(8);
  const std::size_t offset = header.read<std::uint32_t>();
  const std::size_t info_size = header.read<std::uint32_t>();
  const auto columns = header.read<std::int32_t>();
  const std::int64_t rows = header.read<std::int32_t>();  // negative if they run from the top
  header.take(2);
  const int depth = header.read<std::uint16_t>();
  const auto compression = header.read<std::uint32_t>();
  if (header.overran()) return fail("the file is cut short");
  if (info_size < kInfoHeader || (compression != 0 && (compression != kBitFields || depth != 32)) ||
      (depth != 1 && depth != 4 && depth != 8 && depth != 24 && depth != 32))
    return fail("save it as an uncompressed Windows bitmap of 1, 4, 8, 24 or 32 bits a pixel");
  if (columns != width || std::abs(rows) != height)
    return fail("it has {} x {} pixels instead of {} x {}", columns, std::abs(rows), width, height);
  const std::size_t stride = row_bytes(width, depth);
  if (offset + stride * height > bytes.size()) return fail("the file is cut short");

  draw::Image image(width, height);
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) {
      std::size_t at = offset + stride * (rows < 0 ? y : height - 1 - y) + x * depth / 8;
      if (depth <= 8) {
        const int index = std::uint8_t(bytes[at]) >> (8 - depth - x * depth % 8) & ((1 << depth) - 1);
        at = kFileHeader + info_size + 4 * index;
        if (at + 4 > offset) return fail("a pixel has colour {}, which the palette lacks", index);
      }
      image.pixels[y * width + x] = ByteReader(std::string(bytes.substr(at, 3)) + '\xFF').read<std::uint32_t>();
    }
  return image;
}

}  // namespace chuhe::fen2bmp
