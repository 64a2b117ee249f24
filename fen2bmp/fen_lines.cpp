#include "fen2bmp/fen_lines.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/notation/fen.h"
#include "common/notation/fen_line.h"
#include "common/record/formats/table.h"
#include "common/record/pgn/text_line.h"

namespace chuhe::fen2bmp {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// The FEN that starts the text, and its moves. Any other text is left in the FEN, whose parser then names the fault.
FenLine leading_fen(std::string_view text) {
  const std::optional<FenLine> found = find_fen_line(text);
  if (!found || !found->before.empty() || found->fen.empty()) return {.fen = trim(text)};
  if (found->says_moves) return *found;
  return {.fen = trim(text.substr(found->fen.data() - text.data()))};
}

/// Ten ranks mean Xiangqi. Otherwise the width of the ranks decides, so that an error speaks of the right board.
bool is_chess(std::string_view board) {
  const auto ranks = std::ranges::count(board, '/') + (board.ends_with('/') ? 0 : 1);
  if (ranks == Xiangqi::Square::kRanks) return false;
  std::ptrdiff_t squares = 0;
  for (const char c : board) squares += is_digit(c) ? c - '0' : c == '/' ? 0 : 1;
  return ranks > 1 && 2 * squares < (Chess::Square::kFiles + Xiangqi::Square::kFiles) * ranks;
}

/// A spreadsheet puts quotes around some cells, doubles those inside, and fills short rows with separators.
std::string cell_text(std::string_view cells) {
  cells = trim(cells.substr(0, cells.find_last_not_of(",; \t") + 1));
  if (!cells.starts_with('"')) return std::string(cells);
  std::string text;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (cells[i] == '"') {
      ++i;
      if (i == cells.size() || cells[i] == ',' || cells[i] == ';' || cells[i] == '\t') return text;
      if (cells[i] != '"') break;
    }
    text += cells[i];
  }
  return std::string(cells);
}

std::string epd_id(std::string_view operations) {
  for (const std::string_view operation : split_epd_operations(operations))
    if (operation.starts_with("id ")) return std::string(without_quotes(trim(operation.substr(3))));
  return {};
}

Result<DiagramLine> parse_parts(std::string_view head, std::string_view title, bool old_letters) {
  std::string text = to_narrow(head);
  std::erase(text, '"');
  const FenLine found = leading_fen(text);
  DiagramLine line{.moves = std::string(found.after), .title = cell_text(title)};
  std::string fen(found.fen);
  const std::span board = std::span(fen).first(std::min(fen.find_first_of(" \t"), fen.size()));
  const bool chess = is_chess({board.data(), board.size()});
  if (old_letters && !chess) {
    std::ranges::replace(board, 'Q', 'A');
    std::ranges::replace(board, 'q', 'a');
  }
  const auto finish = [&](const auto& setup) {
    line.setup = setup;
    return line;
  };
  return chess ? parse_setup<Chess>(fen).map(finish) : parse_setup<Xiangqi>(fen).map(finish);
}

}  // namespace

Result<DiagramLine> parse_fen_line(std::string_view line, bool old_letters) {
  constexpr std::string_view kWideSemicolon = "；";
  line = trim(line);
  if (const std::optional<FenLine> epd = find_fen_line(line);
      epd && epd->before.empty() && starts_with_epd_operation(epd->after))
    return parse_parts(epd->fen, epd_id(epd->after), old_letters);
  const std::size_t wide = line.find(kWideSemicolon);
  const std::size_t end = std::min({line.find(';'), line.find(" #"), wide, line.size()});
  const std::string_view head = line.substr(0, end);
  const std::size_t separator = end == line.size() ? 0 : end == wide ? kWideSemicolon.size() : line[end] == ';' ? 1 : 2;
  Result<DiagramLine> parsed = parse_parts(head, line.substr(end + separator), old_letters);
  // A spreadsheet puts a tab or a comma before the title.
  if (const std::size_t cell = head.find_first_of("\t,"); !parsed && cell != kNowhere)
    if (Result<DiagramLine> row = parse_parts(line.substr(0, cell), line.substr(cell + 1), old_letters)) return row;
  return parsed;
}

bool is_remark(std::string_view line) {
  line = trim(line);
  const std::string_view first_cell = trim(line.substr(0, line.find_first_of(",;\t")));
  return line.find_first_not_of(",; \t") == kNowhere || line.starts_with('#') || line.starts_with(';') ||
         equal_ignoring_case(cell_text(first_cell), "fen");
}

bool looks_like_fen(std::string_view text) {
  const std::string narrow = to_narrow(leading_fen(text).fen);
  const std::string_view board = trim(narrow).substr(0, trim(narrow).find_first_of(" \t;,"));
  const auto slashes = std::ranges::count(board, '/');
  // A short one may be a path instead.
  return slashes >= (board.find('.') == kNowhere ? 2 : Chess::Square::kRanks - 1) && board.find_first_of("/[<") != 0;
}

bool is_fen_list(std::string_view head) {
  if (is_table(head)) return false;
  int fens = 0;
  int others = 0;
  for (const std::string_view line : split(head, '\n')) {
    if (is_remark(line)) continue;
    if (trim(line).starts_with('[') || line.find('\0') != kNowhere) return false;
    const bool is_fen = looks_like_fen(line) && std::ranges::count(line, '/') >= 4;
    // Moves, labels and titles make it a game record.
    const LineKind kind = classify_line(trim(line), false).kind;
    if (!is_fen && (kind != LineKind::Prose || parse_title(line))) return false;
    ++(is_fen ? fens : others);
  }
  return fens > others;
}

}  // namespace chuhe::fen2bmp
