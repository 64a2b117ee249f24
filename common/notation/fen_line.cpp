#include "common/notation/fen_line.h"

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/notation/scanning.h"
#include "common/rules/games.h"

namespace chuhe {
namespace {

constexpr bool is_board_character(char32_t c) { return is_letter_code(c) || is_digit_code(c) || c == '/'; }

/// Takes a word of a FEN and the blanks before it. Punctuation ends it, as it does a spreadsheet's cell.
std::string take_field(std::string_view& text) {
  skip_blanks(text);
  return to_narrow(take_while(text, [](char32_t c) {
    return c > ' ' && c < 0x80 && std::string_view(";,\"{(<]").find(char(c)) == std::string_view::npos;
  }));
}

bool take_keyword(std::string_view& text, std::string_view keyword) {
  std::string_view rest = text;
  if (!equal_ignoring_case(take_field(rest), keyword)) return false;
  skip_blanks(rest);
  text = rest;
  return true;
}

bool fits_field(int field, std::string_view word) {
  if (word.empty()) return false;
  if (field == 1) return word.size() == 1 && is_letter_code(word[0]);
  if (std::ranges::all_of(word, is_digit)) return true;  // XBoard leaves the dashes out
  if (field >= 4) return word == "-";
  return word == "-" ||
         (field == 2 ? word.find_first_not_of("KQkq") == word.npos : word.size() == 2 && is_digit(word[1]));
}

/// Where the first sound board of either game starts.
std::size_t find_sound_board(std::string_view line) {
  for (std::string_view rest = line; !rest.empty();) {
    take_while(rest, [](char32_t c) { return !is_board_character(c); });
    const std::string_view run = take_while(rest, is_board_character);
    if (std::ranges::count(run, '/') < Chess::Square::kRanks - 1) continue;
    if (parse_setup<Xiangqi>(to_narrow(run)) || parse_setup<Chess>(to_narrow(run))) return run.data() - line.data();
  }
  return std::string_view::npos;
}

}  // namespace

bool starts_with_board(std::string_view text) {
  // A path has dots, and a date few slashes.
  const std::string board = take_field(text);
  return std::ranges::count(board, '/') >= 5 && board[0] != '/' && board.find_first_of(".:=") == std::string::npos;
}

std::pair<std::string_view, std::string_view> split_off_fen(std::string_view text) {
  std::string_view rest = text;
  take_field(rest);
  for (int field = 1, counters = 0; field < 6 && counters < 2; ++field) {
    std::string_view ahead = rest;
    const std::string word = take_field(ahead);
    if (!fits_field(field, word)) break;
    counters += is_digit(word[0]) ? 1 : 0;
    rest = ahead;
  }
  const std::string_view fen = trim(text.substr(0, text.size() - rest.size()));
  skip_blanks(rest);
  return {fen, trim(rest)};
}

std::optional<FenLine> find_fen_line(std::string_view line) {
  FenLine found;
  std::string_view rest = line;
  const bool quoted = take_character(rest, '"');
  take_keyword(rest, "position");
  if (take_keyword(rest, "startpos")) {
    found.after = rest;
  } else {
    take_keyword(rest, "fen");
    if (!starts_with_board(rest)) {
      const std::size_t start = find_sound_board(line);
      if (start == std::string_view::npos) return std::nullopt;
      found.before = trim(line.substr(0, start));
      rest = line.substr(start);
    }
    std::tie(found.fen, found.after) = split_off_fen(rest);
  }
  if ((quoted || found.before.ends_with('"')) && take_character(found.after, '"') && !quoted)
    found.before.remove_suffix(1);
  found.says_moves = take_keyword(found.after, "moves");
  return found;
}

bool starts_with_epd_operation(std::string_view text) {
  constexpr std::string_view kCodes[] = {"acd", "acn",  "acs",  "am", "bm", "c0", "ce", "dm",
                                         "eco", "fmvn", "hmvc", "id", "pm", "pv", "sm"};
  take_character(text, ';');
  const std::string code = take_field(text);
  // The comments c1 to c9 look like a pawn's moves, but for their quotes or their semicolon.
  const bool is_comment = code.size() == 2 && code[0] == 'c' && is_digit(code[1]) &&
                          (trim(text).starts_with('"') || trim(text).ends_with(';'));
  return is_comment || (std::ranges::find(kCodes, code) != std::end(kCodes) && !trim(text).empty());
}

std::vector<std::string> split_epd_operations(std::string_view text) {
  std::vector<std::string> operations(1);
  for (bool quoted = false; !text.empty();) {
    const Character character = first_narrow(text);
    quoted ^= text[0] == '"';
    if (!quoted && text[0] == ';')
      operations.emplace_back();
    else if (!quoted && (character.code == ' ' || character.code == '\t'))
      operations.back() += ' ';
    else
      operations.back() += text.substr(0, character.length);
    text.remove_prefix(character.length);
  }
  for (std::string& operation : operations) operation = std::string(trim(operation));
  std::erase(operations, "");
  return operations;
}

}  // namespace chuhe
