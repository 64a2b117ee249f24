// Each record format's reader, and the detection before them. What was read must survive each writer.

#include <algorithm>

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/record/ecco/ecco.h"
#include "common/record/formats/cbf.h"
#include "common/record/formats/cbl.h"
#include "common/record/formats/cbr.h"
#include "common/record/formats/dhtmlxq/dhtmlxq.h"
#include "common/record/formats/game_servers.h"
#include "common/record/formats/json.h"
#include "common/record/formats/pfc.h"
#include "common/record/formats/table.h"
#include "common/record/formats/xqf.h"
#include "common/record/pgn/reader.h"
#include "common/review/comment_parts.h"
#include "common/review/prose.h"
#include "common/review/saved_review.h"
#include "common/text/detect.h"
#include "common/web/tree_json.h"
#include "tests/common/record/reading.h"
#include "tests/common/record/samples.h"
#include "tests/fuzz/harness.h"

namespace chuhe::fuzz {
namespace {

using enum RecordFormat;

constexpr WriteOptions kOutputs[] = {{.notation = Notation::Chinese},    {.notation = Notation::Iccs},
                                     {.notation = Notation::Wxf},        {.notation = Notation::San},
                                     {.notation = Notation::FairySan},   {.format = OutputFormat::Xqf},
                                     {.format = OutputFormat::DhtmlXq},  {.format = OutputFormat::Json},
                                     {.notation = Notation::Vietnamese}, {.format = OutputFormat::Cbr}};

/// All that a writer must keep, unless it reports a loss.
std::string essence(const AnyRecord& any) {
  return std::visit(
      [&](const auto& record) {
        const std::string fen = to_fen(record.start);
        return fmt::format("{} {} {}", fen.substr(0, fen.find(' ')), to_string(record.result), test::outline(any));
      },
      any);
}

void require_round_trip(const AnyRecord& record, const WriteOptions& options) {
  const Result<WrittenRecord> written = write_record(record, options);
  if (!is_sound(written)) return;
  if (options.format == OutputFormat::Json) require_json(written->bytes);
  for (const FormatLoss& loss : written->losses) require_message(loss.message);
  // A few signs in UTF-8, such as é¡, have the very bytes of a name in GBK. Only a mark can tell them apart.
  const bool ambiguous = is_text(options.format) && detect_encoding(written->bytes) == Encoding::Gb18030;
  const test::Reading again = test::read((ambiguous ? "\xEF\xBB\xBF" : "") + written->bytes);
  if (again.entries.size() != 1 || again.entries[0].has_errors())
    require(false, fmt::format("one sound game is read from {}: {}", written->bytes, again.faults()));
  if (written->losses.empty()) require_equal(essence(*again.entries[0].record), essence(record), written->bytes);
}

using Reader = Result<> (*)(std::string_view bytes, const RecordSink& sink);

/// The input's length picks the writer.
bool check_records(Reader reader, std::string_view bytes) {
  bool sound = true;
  const Result<> read = reader(bytes, [&](RecordEntry&& entry) {
    for (const Fault& fault : entry.faults) require_message(describe("file", 1, fault));
    sound &= !entry.has_errors();
    require(entry.record || entry.has_errors(), "a rejected game has an error");
    if (!entry.record) return true;
    if (auto* const record = std::get_if<Record<Xiangqi>>(&*entry.record)) classify_opening(*record);
    require_round_trip(*entry.record, kOutputs[bytes.size() % std::size(kOutputs)]);
    return true;
  });
  return is_sound(read) && sound;
}

Result<> one_game(RecordEntry entry, const RecordSink& sink) {
  sink(std::move(entry));
  return {};
}

Result<> as_pgn(std::string_view bytes, const RecordSink& sink) {
  ByteSource source{std::string(bytes)};
  return read_pgn(source, {}, sink).map([](bool) {});
}

Result<> as_table(std::string_view bytes, const RecordSink& sink) {
  ByteSource source{std::string(bytes)};
  return read_table(source, {}, sink);
}

Result<> as_json(std::string_view bytes, const RecordSink& sink) {
  ByteSource source{std::string(bytes)};
  return read_json(source, sink);
}

Result<> as_detected(std::string_view bytes, const RecordSink& sink) {
  constexpr std::string_view kNames[] = {"a", "a.chn", "a.ccm"};
  ByteSource source{std::string(bytes)};
  return read_records(source, kNames[bytes.size() % std::size(kNames)], {}, sink).map([](RecordFormat) {});
}

Result<> as_server_game(std::string_view bytes, const RecordSink& sink) {
  for (const std::string_view extension : {"chn", "ccm"})
    if (const auto format = detect_server_format(bytes, extension))
      return one_game(read_server_game(bytes, *format, {}), sink);
  return fail("no server's format");
}

// A library's header is mostly the room for a description. Inputs leave that out, so that mutations fall elsewhere.
constexpr std::size_t kLibraryGapAt = 1200;
constexpr std::size_t kLibraryGap = 65'000;

Result<> as_library(std::string_view bytes, const RecordSink& sink) {
  return read_cbl(std::string(bytes).insert(std::min(bytes.size(), kLibraryGapAt), kLibraryGap, '\0'), sink);
}

Seeds record_seeds() {
  Seeds seeds = test::tree_files();
  for (const std::string& bytes : test::server_files()) seeds.push_back(bytes);
  seeds.push_back(test::old_cbl(false));
  for (const char* name :
       {"xiangqi.pgn", "legacy.pgn", "chess.pgn", "game.xqf", "game.ubb", "xiangqi.json", "chess.json"})
    seeds.push_back(stored(name));
  const AnyRecord game = *test::read(stored("game.xqf")).entries.at(0).record;
  for (const WriteOptions& options : kOutputs)
    if (options.format == OutputFormat::Pgn) seeds.push_back(test::write(game, options).bytes);
  seeds.emplace_back("FORMAT WXF\nRED a ; 2000\nRESULT 1-0\nSTART{\n1. C2.5 H8+7 /* x */\n}END\n");
  seeds.emplace_back("标题: 甲\n红方: 乙\n1) 炮二平五! 马８进７ （好棋） ; x\n红胜\n\n1. h2e2 $1 (1. H0-G2 +/-) *");
  seeds.emplace_back(
      "第1局 甲 先胜 乙\n1. 炮 二 平 五 ………… 好棋。\n1. ………… 马8进7  3. X1-2\n2. Mã 2 tấn 3 X9-8\n\n1. h2e2h9g7\n");
  seeds.emplace_back(
      "4k4/9/c8/9/9/1R7/9/9/9/3K5 w - - bm b4a4; id \"a\";\nposition startpos moves h2e2 # x\nc3c4 g6g5\n");
  seeds.emplace_back("red,fen,moves,x\n\"a \"\"b\"\"\",,1. h2e2 h9g7 1-0,y\nc,4k4/9/c8/9/9/1R7/9/9/9/3K5 w,b4a4\n");
  seeds.emplace_back(
      R"(<n win="1-0" red="a" m="4k4/9/c8/9/9/1R7/9/9/9/3K5 w"><n m="b4b5"/><n m="b4a4" c="x" default="true"><n m="a7b7"/></n></n>)");
  seeds.emplace_back(
      "[DhtmlXQ][DhtmlXQ_movelist][/DhtmlXQ_movelist][DhtmlXQ_red]a[/DhtmlXQ_red][/DhtmlXQ] "
      "'[0_1_0]77477062[/0_1_0][0_2_1]7242[/0_2_1]'");
  seeds.emplace_back(
      "[\n {\"version\": 1, \"game\": \"xiangqi\", \"tags\": {\"A\": \"b\\nc\"}, \"moves\": [\"h2e2\"]},\n"
      " {\"version\": 1, \"game\": \"chess\", \"nodes\": [{\"move\": \"e2e4\", \"preface\": \"a\"}]}\n]");
  return seeds;
}

Target record_target(std::string_view name, Reader reader, const std::vector<RecordFormat>& formats) {
  return {name, std::bind_front(check_records, reader), [=] {
            Seeds seeds;
            for (std::string& seed : record_seeds()) {
              ByteSource source(seed);
              const RecordFormat format = detect_format(source, "").value();
              if (formats.empty() ? format == Cbl : std::ranges::count(formats, format) == 0) continue;
              seeds.push_back(format == Cbl ? seed.erase(kLibraryGapAt, kLibraryGap) : seed);
            }
            return seeds;
          }};
}

/// Taking a comment apart and joining it loses nothing, and leaves no command in its text.
bool check_comment(std::string_view bytes) {
  std::string comment;
  append_comment(comment, decode(bytes, Encoding::Utf8));
  const review::CommentParts parts = review::split_comment(comment);
  require_utf8(parts.text);
  // What is left when a command goes can happen to be a line of a review's prose.
  if (review::from_prose(parts.text) != parts.text) return false;
  require_equal(review::split_comment(parts.text).text, parts.text, "the text has no command");
  const review::CommentParts again = review::split_comment(review::join_comment(parts));
  require(std::ranges::is_permutation(again.shapes, parts.shapes), "the shapes stay");
  require_equal(again.hidden, parts.hidden, "the commands stay");

  Record<Xiangqi> record;
  add_comment(record.tree, record.tree.add(kRoot, *parse_coordinates<Xiangqi>("h2e2")), comment);
  require_json(web::tree_json(record, Notation::Wxf));
  require_utf8(test::outline(review::with_prose(record, {.notation = Notation::Traditional})));
  return review::read_review(record).has_value();
}

Seeds comment_seeds() {
  return {
      "a [%cal Gh2e2,Xa0a1][%csl Re4]\n[%eval #-3] [%mark ??] Blunder: chances fall from 55% to 2%. Better was C8.5.",
      "[%review] E\n[%review] Red: accuracy 9%, 1 inaccuracy, 0 mistakes, 2 blunders b [%eval 0.17,20] "
      "失着：胜率由 50% 降至 38%，应走炮八平五。",
      "引擎覆盤：E\n引擎覆盤：紅方：準確率 9%，緩著 1，失著 0，敗著 2\n引擎评分：黑方 3 步胜。\nEngine score: Red "
      "leads by 5 points."};
}

}  // namespace

Targets record_targets() {
  using Bytes = std::string_view;
  using Sink = const RecordSink&;
  return {
      record_target("pgn", as_pgn, {Pgn}),
      record_target("json", as_json, {Json}),
      record_target("table", as_table, {Table}),
      record_target("pfc",
                    [](Bytes bytes, Sink sink) {
                      read_pfc(decode_text(bytes), sink);
                      return Result<>();
                    },
                    {Pfc}),
      record_target("xqf", [](Bytes bytes, Sink sink) { return one_game(read_xqf(bytes, {}), sink); }, {Xqf}),
      record_target("cbr", [](Bytes bytes, Sink sink) { return one_game(read_cbr(bytes), sink); }, {Cbr}),
      record_target("cbl", as_library, {Cbl}),
      record_target("old-cbl", [](Bytes bytes, Sink sink) { return read_old_cbl(bytes, {}, sink); }, {OldCbl}),
      record_target("cbf", [](Bytes bytes, Sink sink) { return one_game(read_cbf(decode_text(bytes)), sink); }, {Cbf}),
      record_target("dhtmlxq", [](Bytes bytes, Sink sink) { return read_dhtmlxq(decode_text(bytes), sink); },
                    {DhtmlXq}),
      record_target("mxq", [](Bytes bytes, Sink sink) { return one_game(read_mxq(bytes, {}), sink); }, {Mxq}),
      record_target("che", [](Bytes bytes, Sink sink) { return one_game(read_che(decode_text(bytes)), sink); }, {Che}),
      record_target("chn-ccm", as_server_game, {Chn36, Chn32, Ccm9, Ccm7}),
      {"comments", check_comment, comment_seeds},
      record_target("any-record", as_detected, {})};
}

}  // namespace chuhe::fuzz
