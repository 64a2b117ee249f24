#include "fen2bmp/formats/gif.h"

#include <algorithm>
#include <cmath>

#include <gif_lib.h>

#include "common/draw/painter.h"
#include "fen2bmp/formats/palette.h"

namespace chuhe::fen2bmp {
namespace {

/// A board has few hues. 256 colours look no better, and make the file a third larger.
constexpr int kColourBits = 6;
constexpr int kColours = 1 << kColourBits;
/// The index that lets the frame before show through.
constexpr int kUnchanged = kColours - 1;
constexpr std::size_t kSampledFrames = 12;
/// The shades of a caption's text, from the paper's colour to the ink's.
constexpr int kCaptionSteps = 4;

/// A part of a frame.
struct Rectangle {
  int left, top, right, bottom;  // the last two lie outside
};

Rectangle changed_area(const draw::Image& before, const draw::Image& after) {
  if (before.pixels.empty()) return {0, 0, after.width, after.height};
  Rectangle area{after.width, after.height, 0, 0};
  const auto row = [](const draw::Image& image, int y) {
    return std::span(image.pixels).subspan(y * image.width, image.width);
  };
  for (int y = 0; y < after.height; ++y) {
    if (std::ranges::equal(row(before, y), row(after, y))) continue;
    for (int x = 0; x < after.width; ++x)
      if (before.at(x, y) != after.at(x, y))
        area = {std::min(area.left, x), std::min(area.top, y), std::max(area.right, x + 1), y + 1};
  }
  return area.right == 0 ? Rectangle{0, 0, 1, 1} : area;
}

/// A file of frames that share a palette. Each holds only the pixels that differ from the frame before.
class GifEncoder {
 public:
  explicit GifEncoder(std::vector<std::uint32_t> palette) : palette_(std::move(palette)) {
    int error = 0;
    gif_ = EGifOpen(
        &bytes_,
        [](GifFileType* gif, const GifByteType* data, int size) {
          static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(data), size);
          return size;
        },
        &error);
  }
  GifEncoder(const GifEncoder&) = delete;
  GifEncoder& operator=(const GifEncoder&) = delete;
  ~GifEncoder() { close(); }

  bool add(draw::Image frame, int hundredths) {
    if (shown_.pixels.empty() && !start(frame)) return false;
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, kUnchanged};
    GifByteType extension[4];
    const Rectangle area = changed_area(shown_, frame);
    std::vector<GifPixelType> row(area.right - area.left);
    bool good =
        EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, int(EGifGCBToExtension(&control, extension)), extension) &&
        EGifPutImageDesc(gif_, area.left, area.top, int(row.size()), area.bottom - area.top, false, nullptr);
    for (int y = area.top; y < area.bottom && good; ++y) {
      fill_row(frame, area.left, y, row);
      good = EGifPutLine(gif_, row.data(), int(row.size()));
    }
    shown_ = std::move(frame);
    return good;
  }

  std::string finish() {
    close();
    return std::move(bytes_);
  }

 private:
  bool start(const draw::Image& frame) {
    if (!gif_) return false;
    GifColorType colours[kColours] = {};
    std::ranges::transform(palette_, colours, [](std::uint32_t colour) {
      return GifColorType{GifByteType(colour >> 16), GifByteType(colour >> 8), GifByteType(colour)};
    });
    const ColorMapObject map{kColours, kColourBits, false, colours};
    constexpr std::string_view kLoop = "NETSCAPE2.0";
    constexpr GifByteType kForever[] = {1, 0, 0};
    EGifSetGifVersion(gif_, true);
    return EGifPutScreenDesc(gif_, frame.width, frame.height, 8, 0, &map) &&
           EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif_, int(kLoop.size()), kLoop.data()) &&
           EGifPutExtensionBlock(gif_, sizeof kForever, kForever) && EGifPutExtensionTrailer(gif_);
  }

  void fill_row(const draw::Image& frame, int left, int y, std::span<GifPixelType> row) {
    for (int i = 0; i < int(row.size()); ++i) {
      const std::uint32_t colour = frame.at(left + i, y);
      const bool changed = shown_.pixels.empty() ||
                           (shown_.at(left + i, y) != colour && index_of(shown_.at(left + i, y)) != index_of(colour));
      row[i] = changed ? index_of(colour) : kUnchanged;
    }
  }

  GifPixelType index_of(std::uint32_t colour) {
    const auto [place, fresh] = indices_.try_emplace(colour);
    if (fresh) place->second = GifPixelType(nearest_colour(palette_, colour));
    return place->second;
  }

  void close() {
    if (gif_) EGifCloseFile(std::exchange(gif_, nullptr), nullptr);
  }

  std::vector<std::uint32_t> palette_;
  std::unordered_map<std::uint32_t, GifPixelType> indices_;
  std::string bytes_;
  GifFileType* gif_ = nullptr;
  draw::Image shown_;
};

/// A caption changes in every frame. With fewer shades at its edges it reads as well, in far fewer bytes.
Result<draw::Image> render_frame(const draw::Scene& scene, draw::Painter& painter, int height) {
  Result<draw::Image> frame = painter.render(scene, height);
  if (!frame || scene.caption.empty()) return frame;
  const std::span band =
      std::span(frame->pixels).subspan(std::size_t(painter.layout(scene.game()).height) * frame->width);
  const std::uint32_t paper = band.front();
  const auto channel = [](std::uint32_t colour, int shift) { return int(colour >> shift & 0xFF); };
  const auto depth = [&](std::uint32_t colour) {
    int sum = 0;
    for (const int shift : {0, 8, 16}) sum += std::abs(channel(colour, shift) - channel(paper, shift));
    return sum;
  };
  std::uint32_t ink = paper;
  for (const std::uint32_t pixel : band)
    if (pixel != paper && depth(pixel) > depth(ink)) ink = pixel;
  for (std::uint32_t& pixel : band) {
    if (pixel == paper) continue;
    const int step = (kCaptionSteps * depth(pixel) + depth(ink) / 2) / std::max(depth(ink), 1);
    pixel = 0xFF000000;
    for (const int shift : {0, 8, 16})
      pixel |= std::uint32_t(std::lerp(channel(paper, shift), channel(ink, shift), double(step) / kCaptionSteps))
               << shift;
  }
  return frame;
}

/// The colours of a few frames from the first to the last.
Result<Histogram> sample_colours(std::span<const draw::Scene> scenes, draw::Painter& painter, int height) {
  Histogram histogram;
  const std::size_t count = std::min(scenes.size(), kSampledFrames);
  for (std::size_t i = 0; i < count; ++i) {
    const Result<draw::Image> frame =
        render_frame(scenes[i * (scenes.size() - 1) / std::max<std::size_t>(count - 1, 1)], painter, height);
    if (!frame) return fail(frame.error());
    for (const std::uint32_t pixel : frame->pixels) ++histogram[pixel];
  }
  return histogram;
}

}  // namespace

Result<std::string> write_gif(std::span<const draw::Scene> scenes, const draw::Style& style, double seconds_each) {
  draw::Painter painter(style, true);
  int height = 0;
  for (const draw::Scene& scene : scenes) {
    if (scene.game() != scenes.front().game())
      return fail("a GIF shows either Xiangqi or chess, and the input has both");
    height = std::max(height, painter.measure(scene).height);
  }
  const Result<Histogram> histogram = sample_colours(scenes, painter, height);
  if (!histogram) return fail(histogram.error());

  GifEncoder encoder(choose_palette(*histogram, kUnchanged));
  for (const draw::Scene& scene : scenes) {
    Result<draw::Image> frame = render_frame(scene, painter, height);
    if (!frame) return fail(frame.error());
    if (!encoder.add(std::move(*frame), int(std::lround(seconds_each * (&scene == &scenes.back() ? 300 : 100)))))
      return fail("the GIF could not be compressed");
  }
  return encoder.finish();
}

}  // namespace chuhe::fen2bmp
