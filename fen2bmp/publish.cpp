#include "fen2bmp/publish.h"

#include <algorithm>
#include <atomic>

#include "common/cli/inputs.h"
#include "common/cli/ordered_work.h"
#include "common/cli/output.h"
#include "common/cli/progress.h"
#include "common/core/strings.h"
#include "fen2bmp/draw/painter.h"
#include "fen2bmp/formats/bmp.h"
#include "fen2bmp/formats/gif.h"
#include "fen2bmp/formats/png.h"
#include "fen2bmp/formats/text.h"

namespace chuhe::fen2bmp {
namespace {

/// How many diagrams a thread draws with one painter.
constexpr std::size_t kRun = 40;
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

Result<std::string> picture(const Scene& scene, const Target& target, Painter& painter) {
  if (target.format == Format::Svg) return write_svg(scene, target.look);
  const Result<Image> image = target.classic ? target.classic->render(scene, target.look.view) : painter.render(scene);
  if (!image) return fail(image.error());
  if (target.format == Format::Png) return write_png(*image, target.dpi);
  return target.classic ? write_bmp(*image, kClassicPalette) : write_bmp(*image);
}

Result<> write_pictures(std::span<const Scene> scenes, const Target& target, std::span<const std::string> paths) {
  cli::Progress progress;
  Result<> outcome;
  std::atomic<bool> stopped = false;
  const auto room = unsigned(std::max<std::int64_t>(kPixelBudget / (2 * target.look.size * target.look.size), 1));
  cli::run_in_order((scenes.size() + kRun - 1) / kRun, std::min(target.threads, room),
                    [&](std::size_t run, const cli::StepSink& emit) {
                      Painter painter(target.look, scenes.size() > 1);
                      for (std::size_t i = run * kRun; i < std::min((run + 1) * kRun, scenes.size()) && !stopped; ++i) {
                        Result<std::string> bytes = picture(scenes[i], target, painter);
                        const std::size_t size = bytes ? bytes->size() : 0;
                        emit({[&, i, file = std::move(bytes)] {
                                if (stopped) return;
                                outcome = file ? cli::write_output(paths[i], *file) : fail(file.error());
                                stopped = !outcome;
                                progress.update([&] { return fmt::format("{} of {} diagrams", i + 1, scenes.size()); });
                              },
                              size});
                      }
                    });
  return outcome;
}

Result<std::string> text_document(std::span<const Scene> scenes, const Target& target) {
  const View view = target.look.view;
  std::string text;
  for (const Scene& scene : scenes) {
    if (target.format == Format::Fen) {
      std::string title = scene.caption;
      std::ranges::replace(title, '\n', ' ');
      text += fmt::format("{}{}{}\n", scene.fen(), title.empty() ? "" : " ; ", title);
    } else if (target.format == Format::Bbs) {
      text += (text.empty() ? "" : "\r\n") + write_bbs(scene, view, is_big5(target.encoding));
    } else {
      text += (text.empty() ? "" : "\n") + write_text(scene, view, target.format == Format::Ansi);
    }
  }
  const Encoded encoded = encode(text, target.encoding);
  if (!encoded.missing.empty())
    return fail("{} lacks {}; choose another encoding{}", to_string(target.encoding), in_quotes(encoded.missing),
                hong_kong_advice(encoded.missing, target.encoding));
  return std::string(file_prefix(target.encoding)) + encoded.bytes;
}

Result<std::string> document(std::span<const Scene> scenes, const Target& target) {
  if (target.format == Format::Gif) return write_gif(scenes, target.look, target.delay);
  if (target.format != Format::Pdf) return text_document(scenes, target);
  return scenes.size() > 1 || target.wants_sheet ? write_pdf_sheets(scenes, target.look, target.sheet)
                                                 : write_pdf(scenes.front(), target.look);
}

}  // namespace

Result<> publish(std::span<const Scene> scenes, const Target& target, std::span<const std::string> inputs) {
  const bool file_each = target.format <= Format::Svg;
  std::vector<std::string> paths(file_each ? scenes.size() : 1);
  if (paths.size() > 1 && target.path == "-")
    return fail("the standard output takes one image, and there are {}; name a file, or choose one with --index",
                paths.size());
  for (std::size_t i = 0; i < paths.size(); ++i) paths[i] = numbered_path(target.path, i, paths.size());
  if (Result<> spared = cli::spare_inputs(paths, inputs); !spared) return spared;
  if (file_each) return write_pictures(scenes, target, paths);
  return document(scenes, target).and_then([&](const std::string& bytes) {
    return cli::write_styled_output(paths[0], bytes);  // captions have no control codes
  });
}

}  // namespace chuhe::fen2bmp
