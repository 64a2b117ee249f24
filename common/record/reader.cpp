#include "common/record/reader.h"

#include <algorithm>

#include "common/record/formats/cbf.h"
#include "common/record/formats/cbl.h"
#include "common/record/formats/cbr.h"
#include "common/record/formats/dhtmlxq/dhtmlxq.h"
#include "common/record/formats/game_servers.h"
#include "common/record/formats/html_text.h"
#include "common/record/formats/json.h"
#include "common/record/formats/pfc.h"
#include "common/record/formats/table.h"
#include "common/record/formats/xqf.h"
#include "common/record/pgn/reader.h"
#include "common/text/detect.h"

namespace chuhe {
namespace {

Result<> read_html(std::string_view bytes, ReadOptions options, const RecordSink& sink) {
  ByteSource text(text_of_html(decode_text(bytes, options.encoding)));
  options.encoding = Encoding::Utf8;
  return read_pgn(text, options, sink).map([](bool /*has_tags*/) {});
}

/// Reads the blocks, and then the games that stand beside them as text. A page often repeats a block's game as text.
Result<> read_dhtmlxq_page(std::string_view text, const RecordSink& sink) {
  const auto main_line_of = [](const RecordEntry& entry) {
    return std::get<Record<Xiangqi>>(*entry.record).tree.main_line();
  };
  std::vector<RecordEntry> text_games;
  ByteSource outside(text_of_html(text_outside_dhtmlxq(text)));
  const ReadOptions options{.encoding = Encoding::Utf8, .game = GameKind::Xiangqi};
  // Most pages have no game in their text, which is no fault.
  (void)read_pgn(outside, options, [&](RecordEntry&& entry) {
    if (entry.move_count() > 0 && std::holds_alternative<Record<Xiangqi>>(*entry.record))
      text_games.push_back(std::move(entry));
    return true;
  });

  bool goes_on = true;
  Result<> read = read_dhtmlxq(text, [&](RecordEntry&& entry) {
    if (!text_games.empty() && entry.move_count() > 0)
      std::erase_if(text_games, [&, moves = main_line_of(entry)](const RecordEntry& game) {
        // The text of a game from another start has no position, so its moves soon fail.
        if (game.has_errors() && !std::get<Record<Xiangqi>>(*entry.record).has_usual_start()) return true;
        const std::vector<Xiangqi::Move> written = main_line_of(game);
        return std::ranges::mismatch(written, moves).in1 == written.end();
      });
    goes_on = sink(std::move(entry));
    return goes_on;
  });
  for (RecordEntry& game : text_games)
    if (goes_on) goes_on = sink(std::move(game));
  return read;
}

Result<> read_whole(RecordFormat format, std::string_view bytes, const ReadOptions& options, const RecordSink& sink) {
  const std::optional<Encoding> encoding = options.encoding;
  switch (format) {
    case RecordFormat::Cbl: return read_cbl(bytes, sink);
    case RecordFormat::OldCbl: return read_old_cbl(bytes, encoding, sink);
    case RecordFormat::DhtmlXq: return read_dhtmlxq_page(decode_text(bytes, encoding), sink);
    case RecordFormat::Xqf: sink(read_xqf(bytes, encoding)); break;
    case RecordFormat::Cbr: sink(read_cbr(bytes)); break;
    case RecordFormat::Cbf: sink(read_cbf(decode_text(bytes, encoding))); break;
    case RecordFormat::Pfc: read_pfc(decode_text(bytes, encoding), sink); break;
    case RecordFormat::Html: return read_html(bytes, options, sink);
    case RecordFormat::Mxq: sink(read_mxq(bytes, encoding)); break;
    case RecordFormat::Che: sink(read_che(decode_text(bytes))); break;
    default: sink(read_server_game(bytes, format, encoding)); break;
  }
  return {};
}

}  // namespace

bool is_game_database(ByteSource& source) {
  constexpr std::size_t kMarkPlace = 68;
  const std::string_view head = source.peek(kMarkPlace + kGameDatabaseMark.size());
  return head.starts_with("SQLite format 3") && head.size() > kMarkPlace &&
         head.substr(kMarkPlace).starts_with(kGameDatabaseMark);
}

Result<RecordFormat> read_records(ByteSource& source, std::string_view path, const ReadOptions& options,
                                  const RecordSink& sink) {
  if (options.read_database && is_game_database(source))
    return options.read_database(std::string(path), sink).map([] { return RecordFormat::Table; });
  Result<RecordFormat> format = detect_format(source, path);
  if (!format) return format;
  std::size_t count = 0;
  const RecordSink numbering = [&](RecordEntry&& entry) {
    entry.index = ++count;
    return sink(std::move(entry));
  };
  if (*format == RecordFormat::Pgn)
    return read_pgn(source, options, numbering).map([&](bool has_tags) { return format_of_text(has_tags, path); });
  if (*format == RecordFormat::Json) return read_json(source, numbering).map([] { return RecordFormat::Json; });
  const Result<> read = *format == RecordFormat::Table
                            ? read_table(source, options, numbering)
                            : source.rest(kMaxRecordFile).and_then([&](std::string_view bytes) {
                                return read_whole(*format, bytes, options, numbering);
                              });
  if (!read) return fail(read.error());
  return format;
}

Result<RecordFormat> read_records(const std::string& path, const ReadOptions& options, const RecordSink& sink) {
  Result<ByteSource> source = ByteSource::open(path);
  if (!source) return fail(source.error());
  return read_records(*source, path, options, sink);
}

}  // namespace chuhe
