#include "xqftools/binder.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "common/core/strings.h"
#include "common/record/formats/cbl.h"
#include "common/web/game_page.h"
#include "xqftools/print/handout.h"
#include "xqftools/print/puzzle_sheet.h"

namespace chuhe::xqftools {
namespace {

/// Writes each game as it comes.
class StreamBinder : public Binder {
 public:
  using Binder::Binder;

  Result<> add(const ConvertedGame& game) override {
    return output_.write(std::exchange(started_, true) ? "" : game.file_prefix).and_then([&] {
      return output_.write(game.bytes);
    });
  }

 private:
  bool started_ = false;
};

/// Holds the game back, so that a second one leaves nothing on the standard output.
class OneGameBinder : public Binder {
 public:
  OneGameBinder(cli::Output output, OutputFormat format) : Binder(std::move(output)), format_(format) {}

  Result<> add(const ConvertedGame& game) override {
    if (game_)
      return fail("{} file holds one game, and the input has more; give -o a folder, ending with /",
                  format_ == OutputFormat::Xqf ? tr("an XQF") : tr("a CBR"));
    game_ = game.bytes;
    return {};
  }

  Result<> commit() override {
    if (!game_) return fail("no game is left to write");
    return output_.write(*game_).and_then([&] { return output_.commit(); });
  }

 private:
  OutputFormat format_;
  std::optional<std::string> game_;
};

class LibraryBinder : public Binder {
 public:
  LibraryBinder(cli::Output output, const std::string& path, const Binding& binding)
      : Binder(std::move(output)),
        path_(path),
        binding_(binding),
        library_(path == "-" ? "" : decode(std::filesystem::path(path).stem().string(), Encoding::Utf8)) {}

  Result<> add(const ConvertedGame& game) override {
    Tags tags = std::get<Record<Xiangqi>>(*game.record).tags;
    if (!binding_.print.title.empty()) tags.set("Library", binding_.print.title);
    return library_.add(tags, std::string(game.bytes)).map([&](const std::vector<FormatLoss>& losses) {
      for (const FormatLoss& loss : losses)
        if (reported_.insert(loss.message).second)
          binding_.warn(
              tr("{}: warning: the library has its first game's details; {}", printable(path_), loss.message));
    });
  }

  Result<> commit() override {
    return library_.write([&](std::string_view part) { return output_.write(part); }).and_then([&] {
      return output_.commit();
    });
  }

 private:
  std::string path_;
  const Binding& binding_;
  CblWriter library_;
  std::set<std::string> reported_;
};

class PdfBinder : public Binder {
 public:
  PdfBinder(cli::Output output, std::string path, const Binding& binding)
      : Binder(std::move(output)), path_(std::move(path)), binding_(binding), options_(binding.print) {}

  Result<> add(const ConvertedGame& game) override {
    moves_ += std::visit([](const auto& record) { return record.tree.move_count(); }, *game.record);
    if (games_.size() == print::kMostGames || moves_ > print::kMostMoves)
      return fail("{}: a PDF holds at most {} games and {} moves; choose some with a filter", printable(path_),
                  print::kMostGames, print::kMostMoves);
    // Coordinates are for programs, and the script of Chinese follows the text.
    if (games_.empty() && !options_.notation && std::holds_alternative<Record<Xiangqi>>(*game.record) &&
        game.notation != Notation::Iccs && game.notation != Notation::Chinese)
      options_.notation = game.notation;
    games_.push_back(*game.record);
    return {};
  }

  Result<> commit() override {
    if (games_.empty()) return fail("no game is left to write");
    const bool sheet = binding_.as_puzzles || std::ranges::all_of(games_, print::is_puzzle);
    const Result<print::Document> document = (sheet ? print::puzzle_sheet : print::handout)(games_, options_);
    if (!document) return fail("{}: {}", printable(path_), document.error().message);
    for (const std::string& warning : document->warnings)
      binding_.warn(tr("{}: warning: {}", printable(path_), warning));
    return output_.write(document->bytes).and_then([&] { return output_.commit(); });
  }

 private:
  std::string path_;
  const Binding& binding_;
  print::Options options_;
  std::vector<AnyRecord> games_;
  std::size_t moves_ = 0;
};

}  // namespace

Result<WrittenRecord> write_for_binder(const AnyRecord& record, const WriteOptions& options,
                                       const RecordOrigin& origin) {
  return options.format == OutputFormat::Pdf ? WrittenRecord() : web::write_game(record, options, origin);
}

std::string prefix_of_file(const WriteOptions& options) {
  return options.format == OutputFormat::Html ? web::game_page_head()
                                              : std::string(file_prefix(options.effective_encoding()));
}

Binding read_binding(cli::Arguments& arguments, OutputFormat format) {
  for (const std::string_view name : {"title", "diagram-every", "paper", "columns", "flip", "theme", "font", "sheet"})
    if (arguments.has(name) && format != OutputFormat::Pdf && (name != "title" || format != OutputFormat::Cbl))
      arguments.refuse(name == "title" ? tr("--{} is for PDF and CBL", name) : tr("--{} is for PDF", name));
  arguments.exclude("sheet", {"diagram-every", "flip"});
  Binding binding = format;
  binding.print = {.notation = arguments.get("notation", parse_notation),
                   .title = arguments.get("title", cli::parse_text_argument).value_or(""),
                   .paper = arguments.get("paper", draw::parse_paper).value_or(draw::Paper()),
                   .columns = int(arguments.integer("columns", 1, 4).value_or(0)),
                   .diagram_every = int(arguments.integer("diagram-every", 1, 1000).value_or(0)),
                   .from_black = arguments.has("flip"),
                   .theme = arguments.get("theme", draw::load_theme),
                   .font = arguments.get("font", cli::parse_text_argument).value_or("")};
  binding.as_puzzles = arguments.has("sheet");
  return binding;
}

Result<std::unique_ptr<Binder>> Binder::open(const std::string& path, const Binding& binding) {
  return cli::Output::open(path).map([&](cli::Output output) -> std::unique_ptr<Binder> {
    switch (binding.format) {
      case OutputFormat::Xqf:
      case OutputFormat::Cbr: return std::make_unique<OneGameBinder>(std::move(output), binding.format);
      case OutputFormat::Cbl: return std::make_unique<LibraryBinder>(std::move(output), path, binding);
      case OutputFormat::Pdf: return std::make_unique<PdfBinder>(std::move(output), path, binding);
      default: return std::make_unique<StreamBinder>(std::move(output));
    }
  });
}

}  // namespace chuhe::xqftools
