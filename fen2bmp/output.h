#pragma once

#include "common/text/encoding.h"
#include "fen2bmp/formats/classic.h"
#include "fen2bmp/formats/pdf.h"

namespace chuhe::fen2bmp {

/// An output format. Those from `Text` on are text.
enum class Format : std::uint8_t { Bmp, Png, Svg, Pdf, Gif, Text, Ansi, Bbs, Fen };
/// The names for `--to`, which are also the extensions.
inline constexpr std::string_view kFormatNames[] = {"bmp", "png", "svg", "pdf", "gif", "txt", "ansi", "bbs", "fen"};

/// Where and how diagrams are written.
struct OutputOptions {
  std::string path = "-";
  Format format = Format::Text;
  draw::Style style;
  std::optional<TileSet> classic;
  Sheet sheet;
  bool wants_sheet = false;  ///< even for one diagram
  int dpi = 0;               ///< of a PNG; 0 if it is not stated
  double delay = 1;          ///< of a GIF's frames, in seconds
  Encoding encoding = Encoding::Utf8;
  unsigned threads = 1;
};

/// Writes the scenes, unless that would replace one of `inputs`. BMP, PNG and SVG take a numbered file for each.
Result<> write_diagrams(std::span<const draw::Scene> scenes, const OutputOptions& output,
                        std::span<const std::string> inputs);

}  // namespace chuhe::fen2bmp
