#include "common/record/formats/table.h"

#include "common/core/strings.h"
#include "common/notation/fen_line.h"
#include "common/record/bounds.h"
#include "common/record/pgn/reader.h"
#include "common/record/pgn/syntax.h"
#include "common/text/line_ends.h"

namespace chuhe {
namespace {

constexpr int kMostLinesAboveHeading = 16;
constexpr std::size_t kLongestRow = 16 << 20;  // bytes

/// The cells of one row of a table.
struct Row {
  std::vector<std::string> cells = {""};
  std::size_t length = 0;  ///< without its line end
  bool closed = true;      ///< no quote is left open
};

bool ends_cell(std::string_view rest, char separator) {
  rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
  return rest.empty() || rest[0] == separator || rest[0] == '\r' || rest[0] == '\n';
}

/// The first row of the text. A cell in quotes may hold separators, line ends and doubled quotes.
Row first_row(std::string_view text, char separator) {
  Row row;
  for (std::size_t& at = row.length; at < text.size(); ++at) {
    const char c = text[at];
    std::string& cell = row.cells.back();
    if (row.closed && (c == '\n' || c == '\r')) break;
    if (row.closed && c == separator && row.cells.size() < kMostTags) {
      row.cells.emplace_back();
    } else if (c != '"' || (row.closed && !trim(cell).empty())) {
      cell += c;
    } else if (!row.closed && text.substr(at).starts_with("\"\"")) {
      cell += text[at++];
    } else {
      row.closed = !row.closed;
      // If the cell goes on after its closing quote, the quotes are part of the text.
      if (row.closed && !ends_cell(text.substr(at + 1), separator)) cell = fmt::format("\"{}\"", cell);
    }
  }
  for (std::string& cell : row.cells) cell = std::string(trim(cell));
  return row;
}

std::string_view column_name(std::string_view heading) {
  constexpr std::string_view kNotations[] = {"pgn", "iccs", "wxf", "uci", "san"};
  if (std::ranges::find(kNotations, to_lower(heading)) != std::end(kNotations)) return "Moves";
  return tag_of_label(heading).value_or(heading);
}

/// Whether one of the first rows has what its heading promises.
bool has_rows_for(std::span<const std::string> headings, std::string_view text, char separator) {
  constexpr int kMostRows = 8;
  for (int count = 0; count < kMostRows && !text.empty(); ++count) {
    text.remove_prefix(std::min(text.find_first_not_of("\r\n"), text.size()));
    const Row row = first_row(text, separator);
    for (std::size_t column = 0; row.cells.size() > 1 && column < std::min(row.cells.size(), headings.size());
         ++column) {
      const std::string_view name = column_name(headings[column]);
      const std::string& cell = row.cells[column];
      if (name == "FEN" ? starts_with_board(cell) : name == "Moves" && (mentions_move(cell) || starts_with_move(cell)))
        return true;
    }
    text.remove_prefix(row.length);
  }
  return false;
}

/// The separator, if the text starts with a heading.
std::optional<char> heading_separator(std::string_view text) {
  const std::string_view line = first_line(text.substr(0, 4 * kLongestLook));
  for (const char separator : {'\t', ',', ';'}) {
    const std::vector<std::string> cells = first_row(line, separator).cells;
    const auto has = [&](std::string_view name) { return std::ranges::count(cells, name, column_name) > 0; };
    const auto holds_data = [](const std::string& cell) { return cell.find('/') != cell.npos || mentions_move(cell); };
    if (cells.size() > 1 && (has("Moves") || has("FEN")) && std::ranges::none_of(cells, holds_data) &&
        !line.starts_with("# ") && has_rows_for(cells, text.substr(line.size(), 1 << 14), separator))
      return separator;
  }
  return std::nullopt;
}

/// Streams a table, and reads the moves of each row with the PGN parser.
class TableReader {
 public:
  TableReader(ByteSource& source, const ReadOptions& options) : scanner_(source, options.encoding), options_(options) {}

  Result<> read(const RecordSink& sink) {
    read_heading();
    bool found = false;
    for (skip_line_ends(); !scanner_.ahead().empty(); skip_line_ends()) {
      const std::uint64_t line = scanner_.line();
      const Result<Row> row = take_row();
      if (!row) return fail(row.error());
      if (row->cells == headings_ || row->cells[0].starts_with("```") ||
          std::ranges::all_of(row->cells, &std::string::empty))
        continue;
      found = true;
      if (!read_row(row->cells, line, sink)) return {};
    }
    return found ? Result<>() : fail("the table has no row below its heading");
  }

 private:
  /// Skips only line ends, since a tab at the start of a row ends an empty first cell.
  void skip_line_ends() {
    for (std::string_view text = scanner_.ahead(); text.starts_with('\r') || text.starts_with('\n');
         text = scanner_.ahead())
      scanner_.skip_lines(text.starts_with("\r\n") ? 2 : 1);
  }

  void read_heading() {
    scanner_.skip(scanner_.ahead().size() - without_byte_order_mark(scanner_.ahead()).size());
    for (skip_line_ends(); !scanner_.ahead().empty(); skip_line_ends()) {
      const std::string_view line = first_line(scanner_.ahead());
      const std::optional<char> separator = heading_separator(scanner_.ahead());
      if (separator) {
        separator_ = *separator;
        headings_ = first_row(line, separator_).cells;
      }
      // `sep=;` is Excel's note of the separator.
      if (!separator && !line.starts_with("sep=") && !line.starts_with("```"))
        append_comment(title_, line.substr(0, line.find_last_not_of(",;\t") + 1));
      scanner_.skip(line.size());
      if (separator) return;
    }
  }

  Result<Row> take_row() {
    for (std::size_t wanted = PgnScanner::kLookAhead; wanted <= kLongestRow; wanted *= 2) {
      const std::string_view text = scanner_.ahead(wanted);
      Row row = first_row(text, separator_);
      if (row.length == text.size() && text.size() >= wanted) continue;
      if (!row.closed)
        return fail("a quote in the row at line {} is not closed; the table may be truncated", scanner_.line());
      scanner_.skip_lines(row.length);
      return row;
    }
    return fail("the row at line {} is longer than the limit of {} MiB", scanner_.line(), kLongestRow >> 20);
  }

  bool read_row(std::span<const std::string> cells, std::uint64_t line, const RecordSink& sink) {
    std::vector<Tag> tags;
    std::string comment = std::exchange(title_, {});
    std::string moves;
    std::string_view name;
    for (std::size_t column = 0; column < cells.size(); ++column) {
      // Moves may fill a cell each, under no further heading.
      const bool has_heading = column < headings_.size() && !headings_[column].empty();
      if (has_heading || name != "Moves") name = has_heading ? column_name(headings_[column]) : "";
      if (cells[column].empty()) continue;
      const bool is_tag_name = !name.empty() && std::ranges::all_of(name, [](char c) {
        return is_letter_code(c) || is_digit(c) || c == '_';
      });
      if (name == "Moves" && (moves.empty() || !has_heading))
        moves += cells[column] + ' ';
      else if (is_tag_name && name != "Moves")
        tags.push_back({std::string(name), with_line_ends(cells[column], " ")});
      else
        append_comment(comment, has_heading ? fmt::format("{}: {}", headings_[column], cells[column]) : cells[column]);
    }

    // A program's list, such as ['h2e2', 'h9g7'], is moves too.
    if (moves.starts_with("['") || moves.starts_with("[\""))
      std::ranges::replace_if(
          moves, [](char c) { return std::string_view("[]'\"").find(c) != std::string_view::npos; }, ' ');
    ByteSource source(std::move(moves));
    ReadOptions options = options_;
    options.encoding = Encoding::Utf8;
    PgnParser parser(source, options, line);
    for (bool is_first = true;; is_first = false) {
      PgnGame game;
      if (!parser.parse(game) && !is_first) return true;
      game.line = line;
      const auto holds_moves = [](const std::string& cell) {
        return classify_line(cell, false).kind == LineKind::Moves;
      };
      for (const std::string& cell : cells)
        if (game.tree.move_count() == 0 && game.faults.empty() && cell.find(' ') != cell.npos && holds_moves(cell))
          game.faults.push_back(
              {Severity::Error, FilePlace::line(line), tr("{} is in no column named `moves`", in_quotes(cell))});
      if (game.fen_line == 0) game.fen_line = line;
      game.tags.insert(game.tags.begin(), tags.begin(), tags.end());
      std::string introduction = comment;
      append_comment(introduction, game.tree.annotation(kRoot).comment);
      if (!introduction.empty()) game.tree.annotate(kRoot).comment = std::move(introduction);
      if (!sink(to_entry(game, options_))) return false;
    }
  }

  PgnScanner scanner_;
  ReadOptions options_;
  char separator_ = ',';
  std::vector<std::string> headings_;
  std::string title_;  // the text above the heading, which the first game gets
};

}  // namespace

bool is_table(std::string_view head) {
  for (int count = 0; count <= kMostLinesAboveHeading && !head.empty(); ++count, head = next_line(head)) {
    const std::string_view text = trim(head);
    const LineKind kind = text.empty() ? LineKind::Prose : classify_line(text, false).kind;
    if (kind == LineKind::Moves || kind == LineKind::Position || kind == LineKind::WxfHeader) break;
    if (heading_separator(head)) return true;
  }
  return false;
}

Result<> read_table(ByteSource& source, const ReadOptions& options, const RecordSink& sink) {
  const Result<> read = TableReader(source, options).read(sink);
  return source.failure() ? fail(*source.failure()) : read;
}

}  // namespace chuhe
