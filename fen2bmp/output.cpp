#include "fen2bmp/output.h"

#include <algorithm>
#include <atomic>

#include "common/cli/inputs.h"
#include "common/cli/ordered_work.h"
#include "common/cli/output.h"
#include "common/cli/progress.h"
#include "common/core/strings.h"
#include "common/draw/painter.h"
#include "fen2bmp/formats/bmp.h"
#include "fen2bmp/formats/gif.h"
#include "fen2bmp/formats/png.h"
#include "fen2bmp/formats/svg.h"
#include "fen2bmp/formats/text.h"

namespace chuhe::fen2bmp {
namespace {

/// How many diagrams a thread draws with one painter.
constexpr std::size_t kDiagramsPerJob = 40;
/// The pixels that all threads together may hold.
constexpr std::int64_t kPixelBudget = 100'000'000;

/// `{n}` in the path is the number; without it, several files have theirs before the extension.
std::string numbered_path(std::string path, std::size_t index, std::size_t count) {
  const std::string number = fmt::format("{:0{}}", index + 1, std::to_string(count).size());
  if (const std::size_t field = path.find("{n}"); field != std::string::npos) return path.replace(field, 3, number);
  if (count == 1) return path;
  const std::size_t dot = path.find_last_of("./");
  return path.insert(dot != std::string::npos && path[dot] == '.' ? dot : path.size(), '-' + number);
}

Result<std::string> picture(const draw::Scene& scene, const OutputOptions& output, draw::Painter& painter) {
  if (output.format == Format::Svg) return write_svg(scene, output.style);
  const Result<draw::Image> image =
      output.classic ? output.classic->render(scene, output.style.view) : painter.render(scene);
  if (!image) return fail(image.error());
  if (output.format == Format::Png) return write_png(*image, output.dpi);
  return output.classic ? write_bmp(*image, kClassicPalette) : write_bmp(*image);
}

Result<> write_pictures(std::span<const draw::Scene> scenes, const OutputOptions& output,
                        std::span<const std::string> paths) {
  cli::Progress progress;
  Result<> outcome;
  std::atomic<bool> stopped = false;
  const auto most_threads =
      unsigned(std::max<std::int64_t>(kPixelBudget / (2 * output.style.size * output.style.size), 1));
  const cli::Job draw = [&](std::size_t job, const cli::StepSink& emit) {
    draw::Painter painter(output.style, scenes.size() > 1);
    const std::size_t end = std::min((job + 1) * kDiagramsPerJob, scenes.size());
    for (std::size_t i = job * kDiagramsPerJob; i < end && !stopped; ++i) {
      Result<std::string> bytes = picture(scenes[i], output, painter);
      const std::size_t size = bytes ? bytes->size() : 0;
      emit({[&, i, file = std::move(bytes)] {
              if (stopped) return;
              outcome = file ? cli::write_output(paths[i], *file) : fail(file.error());
              stopped = !outcome;
              progress.update([&] { return tr("{} of {} diagrams", i + 1, scenes.size()); });
            },
            size});
    }
  };
  cli::run_in_order((scenes.size() + kDiagramsPerJob - 1) / kDiagramsPerJob, std::min(output.threads, most_threads),
                    draw);
  return outcome;
}

Result<std::string> text_document(std::span<const draw::Scene> scenes, const OutputOptions& output) {
  const draw::View view = output.style.view;
  std::string text;
  for (const draw::Scene& scene : scenes) {
    if (output.format == Format::Fen) {
      std::string title = scene.caption;
      std::ranges::replace(title, '\n', ' ');
      text += fmt::format("{}{}{}\n", scene.fen(), title.empty() ? "" : " ; ", title);
    } else if (output.format == Format::Bbs) {
      text += (text.empty() ? "" : "\r\n") + write_bbs(scene, view, is_big5(output.encoding));
    } else {
      text += (text.empty() ? "" : "\n") + write_text(scene, view, output.format == Format::Ansi);
    }
  }
  const Encoded encoded = encode(text, output.encoding);
  if (!encoded.missing.empty())
    return fail("{} lacks {}; choose another encoding{}", to_string(output.encoding), in_quotes(encoded.missing),
                hong_kong_advice(encoded.missing, output.encoding));
  return std::string(file_prefix(output.encoding)) + encoded.bytes;
}

Result<std::string> document(std::span<const draw::Scene> scenes, const OutputOptions& output) {
  if (output.format == Format::Gif) return write_gif(scenes, output.style, output.delay);
  if (output.format != Format::Pdf) return text_document(scenes, output);
  return scenes.size() > 1 || output.wants_sheet ? write_pdf_sheets(scenes, output.style, output.sheet)
                                                 : write_pdf(scenes.front(), output.style);
}

}  // namespace

Result<> write_diagrams(std::span<const draw::Scene> scenes, const OutputOptions& output,
                        std::span<const std::string> inputs) {
  const bool file_each = output.format <= Format::Svg;
  std::vector<std::string> paths(file_each ? scenes.size() : 1);
  if (paths.size() > 1 && output.path == "-")
    return fail("the standard output takes one image, and there are {}; name a file, or choose one with --index",
                paths.size());
  for (std::size_t i = 0; i < paths.size(); ++i) paths[i] = numbered_path(output.path, i, paths.size());
  if (Result<> spared = cli::check_outputs_are_not_inputs(paths, inputs); !spared) return spared;
  if (file_each) return write_pictures(scenes, output, paths);
  return document(scenes, output).and_then([&](const std::string& bytes) {
    return cli::write_styled_output(paths[0], bytes);  // captions have no control codes
  });
}

}  // namespace chuhe::fen2bmp
