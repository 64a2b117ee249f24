#include "common/record/writer.h"

#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/record/formats/cbl.h"
#include "common/record/formats/cbr.h"
#include "common/record/formats/dhtmlxq/dhtmlxq.h"
#include "common/record/formats/html_text.h"
#include "common/record/formats/json.h"
#include "common/record/formats/positions.h"
#include "common/record/formats/xqf.h"
#include "common/record/losses.h"
#include "common/record/pgn/writer.h"

namespace chuhe {
namespace {

constexpr std::string_view kNames[] = {"pgn", "xqf", "dhtmlxq", "json", "html", "cbr", "cbl", "fen", "epd", "pdf"};
constexpr std::string_view kDisplayNames[] = {"PGN", "XQF", "DhtmlXQ", "JSON", "HTML",
                                              "CBR", "CBL", "FEN",     "EPD",  "PDF"};
constexpr std::string_view kExtensions[] = {".pgn", ".xqf", ".ubb", ".json", ".html",
                                            ".cbr", ".cbl", ".fen", ".epd",  ".pdf"};

/// DhtmlXQ lives in web pages, which can name any character by its number.
std::string character_reference(char32_t code) { return fmt::format("&#{};", std::uint32_t(code)); }

template <Game G>
Result<std::string> write_text(const Record<G>& record, const WriteOptions& options, const RecordOrigin& origin,
                               std::vector<FormatLoss>& losses) {
  if (options.format == OutputFormat::Json) return write_json(record, origin);
  if (options.format == OutputFormat::Html)
    return "<pre>" + escape_html(write_pgn(record, options.notation)) + "</pre>";
  if (options.format == OutputFormat::Fen || options.format == OutputFormat::Epd)
    return write_positions(record, options.format, losses);
  if constexpr (std::same_as<G, Xiangqi>) {
    if (options.format == OutputFormat::DhtmlXq) return write_dhtmlxq(record, losses);
    if (options.legacy) return write_legacy_pgn(record, options, losses);
  } else if (options.format != OutputFormat::Pgn || options.legacy) {
    return fail("{} cannot hold a game of chess",
                options.legacy ? translate("legacy PGN") : display_name(options.format));
  }
  return write_pgn(record, options.effective_notation());
}

}  // namespace

std::string_view to_string(OutputFormat format) { return kNames[int(format)]; }
std::string_view display_name(OutputFormat format) { return kDisplayNames[int(format)]; }

bool is_text(OutputFormat format) {
  using enum OutputFormat;
  return format != Xqf && format != Cbr && format != Cbl && format != Pdf;
}

std::string_view extension_of(OutputFormat format) { return kExtensions[int(format)]; }

Result<OutputFormat> parse_output_format(std::string_view name) {
  return parse_choice<OutputFormat>(name, kNames, translate("a format that can be written"));
}

std::optional<OutputFormat> output_format_of(std::string_view path) {
  const std::string name = to_lower(path);
  for (std::size_t i = 0; i < std::size(kExtensions); ++i)
    if (name.ends_with(kExtensions[i])) return OutputFormat(i);
  if (name.ends_with(".jsonl") || name.ends_with(".ndjson")) return OutputFormat::Json;
  if (name.ends_with(".htm")) return OutputFormat::Html;
  return std::nullopt;
}

Encoding WriteOptions::effective_encoding() const {
  if (format != OutputFormat::Xqf && !legacy) return encoding.value_or(Encoding::Utf8);
  // The programs that read these know no character of four bytes.
  return !encoding || encoding == Encoding::Gb18030 ? Encoding::Gbk : *encoding;
}

Notation WriteOptions::effective_notation() const {
  return notation == Notation::Chinese && is_big5(effective_encoding()) ? Notation::Traditional : notation;
}

bool WriteOptions::shows_commands() const {
  using enum OutputFormat;
  return legacy || format == Xqf || format == Cbr || format == Cbl || format == DhtmlXq;
}

Result<> WriteOptions::validate() const {
  const Encoding text = effective_encoding();
  const bool chinese_code_page = text == Encoding::Gbk || is_big5(text);
  if (format == OutputFormat::Json && text != Encoding::Utf8) return fail("JSON is always in UTF-8");
  if (format == OutputFormat::Html && text != Encoding::Utf8) return fail("a web page is always in UTF-8");
  if (encoding && !is_text(format) && format != OutputFormat::Xqf)
    return fail("{} holds every character, and its encoding cannot be chosen", display_name(format));
  if (legacy && format != OutputFormat::Pgn && format != OutputFormat::Xqf)
    return fail("ElephantEye and XQWizard read only PGN and XQF");
  if ((format == OutputFormat::Xqf || legacy) && !chinese_code_page)
    return fail("{} is in GBK or Big5, not {}", format == OutputFormat::Xqf ? "XQF" : translate("legacy PGN"),
                to_string(text));
  if (legacy && (notation == Notation::San || notation == Notation::FairySan))
    return fail("legacy PGN cannot be in SAN");
  return {};
}

Result<WrittenRecord> write_record(const AnyRecord& record, const WriteOptions& options, const RecordOrigin& origin) {
  const Encoding encoding = options.effective_encoding();
  if (options.format == OutputFormat::Pdf) return fail("only xqftools can write PDF");
  if (!is_text(options.format)) {
    const auto* xiangqi = std::get_if<Record<Xiangqi>>(&record);
    if (!xiangqi) return fail("{} cannot hold a game of chess", display_name(options.format));
    if (options.format == OutputFormat::Xqf) return write_xqf(*xiangqi, encoding);
    return options.format == OutputFormat::Cbr ? write_cbr(*xiangqi) : write_cbl_game(*xiangqi);
  }
  WrittenRecord written;
  Result<std::string> text =
      std::visit([&](const auto& game) { return write_text(game, options, origin, written.losses); }, record);
  if (!text) return fail(text.error());
  Encoded encoded = encode(*text, encoding, options.format == OutputFormat::DhtmlXq ? character_reference : nullptr);
  report_missing_characters(encoded.missing, encoding, written.losses);
  written.bytes = std::move(encoded.bytes);
  return written;
}

}  // namespace chuhe
