#include "common/record/format.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/notation/fen_line.h"
#include "common/record/formats/dhtmlxq/dhtmlxq.h"
#include "common/record/formats/game_servers.h"
#include "common/record/formats/html_text.h"
#include "common/record/formats/json.h"
#include "common/record/formats/pfc.h"
#include "common/record/formats/table.h"
#include "common/record/pgn/move_words.h"
#include "common/record/pgn/syntax.h"
#include "common/text/detect.h"

namespace chuhe {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kHeadSize = 1 << 16;
/// How far into a web page its first game may be.
constexpr std::size_t kPageSize = 16 << 20;
constexpr std::size_t kTableHead = 1 << 14;

constexpr std::pair<std::string_view, RecordFormat> kSignatures[] = {{"CCBridge Record\0"sv, RecordFormat::Cbr},
                                                                     {"CCBridgeLibrary\0"sv, RecordFormat::Cbl},
                                                                     {"CCBridge\x15\0\0\0"sv, RecordFormat::OldCbl}};

constexpr std::pair<std::string_view, std::string_view> kForeignSignatures[] = {
    {"PK\3\4", msg("a ZIP archive")},
    {"\x1F\x8B", msg("a gzip archive")},
    {"\3757zXZ", msg("an xz archive")},
    {"Rar!", msg("a RAR archive")},
    {"7z\xBC\xAF", msg("a 7z archive")},
    {"%PDF", msg("a PDF document")},
    {"\x89PNG", msg("a PNG image")},
    {"\xFF\xD8\xFF", msg("a JPEG image")},
    {"GIF8", msg("a GIF image")},
    {"SQLite format", msg("a database")},
    {"\177ELF", msg("a program")},
    {"{\\rtf", msg("an RTF document")},
    {"\xD0\xCF\x11\xE0", msg("an Office document")}};

std::string extension_of(std::string_view path) {
  const std::size_t dot = path.find_last_of("./");
  return dot != std::string_view::npos && path[dot] == '.' ? to_lower(path.substr(dot + 1)) : "";
}

/// Text may have a stray control character; the binary formats have one in every few bytes.
bool is_binary(std::string_view bytes) {
  const std::string_view sample = bytes.substr(0, 1024);
  const std::size_t controls =
      std::ranges::count_if(sample, [](char c) { return std::uint8_t(c) < ' ' && !is_space(c); });
  return controls > 1 && controls * 20 > sample.size();
}

/// Where the first line that is a PGN tag starts.
std::size_t find_tag_line(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); at = std::min(text.find_first_of("\r\n", at), text.size()) + 1)
    if (starts_with_tag(text.substr(at))) return at;
  return std::string_view::npos;
}

/// Whether the first line is a move, its weight and a FEN.
bool is_text_book(std::string_view text) {
  const std::optional<FenLine> line = find_fen_line(first_line(trim(without_byte_order_mark(text.substr(0, 1024)))));
  const std::vector<std::string_view> words = split_words(line ? line->before : "");
  return words.size() == 2 && starts_with_move(words[0]) && std::ranges::all_of(words[1], is_digit);
}

std::optional<RecordFormat> detect_text_format(ByteSource& source) {
  const auto utf16 = detect_utf16(source.peek(kHeadSize));
  std::string decoded;
  const auto text_of = [&](std::size_t size) {
    const std::string_view bytes = source.peek(size).substr(0, size);
    if (utf16) decoded = decode(bytes, *utf16);
    return without_byte_order_mark(utf16 ? decoded : bytes);
  };
  const std::string_view head = text_of(kHeadSize);
  const std::size_t tags = find_tag_line(head);
  const std::string_view before_tags = head.substr(0, tags);
  if (before_tags.substr(0, 1024).find("<ChineseChessRecord") != std::string_view::npos) return RecordFormat::Cbf;
  const RecordFormat plain = is_html(head) ? RecordFormat::Html : RecordFormat::Pgn;
  if (is_pfc(before_tags)) return RecordFormat::Pfc;
  if (tags != 0 && is_table(utf16 ? std::string(head.substr(0, kTableHead)) : decode_text(head.substr(0, kTableHead))))
    return RecordFormat::Table;
  if (tags != std::string_view::npos) return has_dhtmlxq_field(before_tags) ? RecordFormat::DhtmlXq : plain;
  if (is_che(head)) return RecordFormat::Che;
  const bool binary = is_binary(head);
  if (has_dhtmlxq_field(text_of(binary ? kHeadSize : kPageSize))) return RecordFormat::DhtmlXq;
  return binary ? std::nullopt : std::optional(plain);
}

}  // namespace

bool has_record_extension(std::string_view path) {
  constexpr std::string_view kExtensions[] = {"pgn", "pgns", "wxf", "xqf", "cbr", "cbl", "cbf",
                                              "pfc", "ubb",  "mxq", "che", "chn", "ccm"};
  return std::ranges::find(kExtensions, extension_of(path)) != std::end(kExtensions);
}

bool has_pgn_extension(std::string_view path) {
  const std::string extension = extension_of(path);
  return extension == "pgn" || extension == "pgns" || extension == "wxf";
}

Result<RecordFormat> detect_format(ByteSource& source, std::string_view path) {
  std::string_view head = source.peek(kHeadSize);
  if (source.failure()) return fail(*source.failure());
  if (head.empty()) return fail("the file is empty");
  if (starts_with_tag(head)) return RecordFormat::Pgn;

  for (const auto& [signature, format] : kSignatures)
    if (head.starts_with(signature) || (head.size() >= 4 && signature.starts_with(head))) return format;
  if (head.starts_with("XQ") && (head.size() <= 3 || (std::uint8_t(head[2]) < 32 && is_binary(head))))
    return RecordFormat::Xqf;
  for (const auto& [signature, what] : kForeignSignatures)
    if (head.starts_with(signature)) return fail("not a game record: it is {}", translate(what));
  if (is_json(head)) {
    if (has_json_record_members(head)) return RecordFormat::Json;
    return fail("not a game record: it is {}", "JSON");
  }
  if (!head.starts_with("[DhtmlXQ") && head.substr(0, 4096).find("\5Moves") != std::string_view::npos)
    return RecordFormat::Mxq;
  if (is_text_book(head)) return fail("not a game record: it is an opening book");
  if (const auto format = detect_text_format(source)) return *format;

  head = source.peek(kHeadSize);
  if (const auto format = detect_server_format(head, extension_of(path))) return *format;
  return has_record_extension(path) ? fail("not a game record in any known format, or truncated")
                                    : fail("not a game record in any known format");
}

}  // namespace chuhe
