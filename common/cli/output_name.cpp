#include "common/cli/output_name.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/core/translation.h"

namespace chuhe::cli {
namespace {

/// A kind of file that is known by its extensions.
struct FileKind {
  std::string_view extensions;
  std::string_view name;
  bool is_text = false;
};

constexpr FileKind kFileKinds[] = {{".pgn .pgns", msg("a PGN file"), true},
                                   {".wxf", msg("a WXF record"), true},
                                   {".ubb", msg("a DhtmlXQ record"), true},
                                   {".cbf", msg("a CCBridge record"), true},
                                   {".che", msg("a game server's record"), true},
                                   {".fen .epd", msg("a list of positions"), true},
                                   {".json .jsonl", msg("a JSON file"), true},
                                   {".csv .tsv", msg("a table"), true},
                                   {".htm .html .xhtml .mht", msg("a web page"), true},
                                   {".xml", msg("an XML file"), true},
                                   {".svg", msg("an SVG image"), true},
                                   {".rtf .tex", msg("a document"), true},
                                   {".ini .toml .yaml .yml", msg("a file of settings"), true},
                                   {".c .cpp .h .js .py .sh .bat", msg("a program's source"), true},
                                   {".xqf", msg("an XQF record")},
                                   {".cbr .cbl", msg("a CCBridge file")},
                                   {".mxq .chn .ccm", msg("a game server's record")},
                                   {".cbh .cbv .si4 .si5", msg("a chess database")},
                                   {".dat .bin .obk .yfk .xqb .pfbook .ctg .abk", msg("an opening book")},
                                   {".db .db3 .sqlite .sqlite3 .mdb .accdb", msg("a database")},
                                   {".net .nnue", msg("a network")},
                                   {".rtbw .rtbz", msg("an endgame table")},
                                   {".doc .docx .odt .wps .pages .epub", msg("a document")},
                                   {".xls .xlsx .ods .numbers", msg("a spreadsheet")},
                                   {".ppt .pptx .odp", msg("a presentation")},
                                   {".pdf", msg("a PDF document")},
                                   {".ps .eps", msg("a PostScript document")},
                                   {".png .bmp .gif .jpg .jpeg .webp .tif .tiff .ico .heic .avif", msg("an image")},
                                   {".mp3 .wav .mp4 .webm .avi .mov .mkv", msg("a sound or a video")},
                                   {".zip .gz .tgz .bz2 .xz .zst .7z .rar .tar", msg("an archive")},
                                   {".exe .dll .so .apk .deb", msg("a program")}};

/// In lower case and with its dot, or empty.
std::string lower_extension(std::string_view path) {
  const std::size_t dot = path.find_last_of("./");
  return dot != std::string_view::npos && path[dot] == '.' ? to_lower(path.substr(dot)) : "";
}

const FileKind* find_file_kind(std::string_view extension) {
  for (const FileKind& kind : kFileKinds)
    if (std::ranges::count(split_words(kind.extensions), extension) > 0) return &kind;
  return nullptr;
}

Result<> refuse_name(std::string_view path, const FileKind& kind, std::string_view better) {
  return fail("{}: that is the name of {}, and the output is not one; end the name with {}", printable(path),
              translate(kind.name), better);
}

}  // namespace

Result<> check_output_name(std::string_view path, std::initializer_list<std::string_view> own) {
  const std::string extension = lower_extension(path);
  const FileKind* kind = find_file_kind(extension);
  if (kind == nullptr || std::ranges::count(own, extension) > 0) return {};
  return refuse_name(path, *kind, own.size() > 0 ? *own.begin() : ".txt");
}

Result<> check_text_output_name(std::string_view path) {
  const FileKind* kind = find_file_kind(lower_extension(path));
  return kind == nullptr || kind->is_text ? Result<>() : refuse_name(path, *kind, ".txt");
}

}  // namespace chuhe::cli
