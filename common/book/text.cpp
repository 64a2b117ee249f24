#include "common/book/text.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/book/eleeye.h"
#include "common/book/polyglot.h"
#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/notation/fen.h"
#include "common/notation/move_text.h"
#include "common/rules/xiangqi/symmetry.h"

namespace chuhe::book {
namespace {

constexpr std::int64_t kLargestTextWeight = 1'000'000'000;

/// Converts UTF-16 to UTF-8, and leaves other text alone. The engine has no iconv, and in the other encodings ASCII
/// reads the same.
std::string without_utf16(std::string_view bytes) {
  const bool little = bytes.starts_with("\xFF\xFE");
  if (!little && !bytes.starts_with("\xFE\xFF")) return std::string(bytes);
  std::string text;
  for (std::size_t i = 2; i + 1 < bytes.size(); i += 2)
    append_utf8(text, char32_t(std::uint8_t(bytes[i + int(little)]) << 8 | std::uint8_t(bytes[i + int(!little)])));
  return text;
}

/// The number of ranks, if the word looks like the board of a FEN, and else 0.
int board_ranks(std::string_view word) {
  const auto slashes = std::ranges::count(word.substr(0, word.size() - 1), '/');
  return slashes == 7 || slashes == 9 ? int(slashes) + 1 : 0;
}

/// A spreadsheet's row as `MOVE WEIGHT FEN`. Its columns may come in any order, beside others with notes. None unless
/// it has exactly one move, one number and one FEN.
std::optional<std::string> in_book_order(std::string_view row) {
  std::vector<std::string_view> moves;
  std::vector<std::string_view> numbers;
  std::vector<std::string_view> fens;
  for (std::string_view cell : split(row, ',')) {
    cell = trim(cell);
    if (cell.starts_with('#') || cell.starts_with("//")) break;
    if (const auto words = split_words(cell); words.size() > 1 && board_ranks(words[0]) > 0)
      fens.push_back(cell);
    else if (parse_decimal(cell, -1e300, 1e300))
      numbers.push_back(cell);
    else if (words.size() == 1 && notation_of(cell))
      moves.push_back(cell);
  }
  if (moves.size() != 1 || numbers.size() != 1 || fens.size() != 1) return std::nullopt;
  return fmt::format("{} {} {}", moves[0], numbers[0], fens[0]);
}

/// Spreadsheets also write 30 as 30.0 or 3.0E+01. But 3.000 may be three thousand.
Result<std::int64_t> parse_text_weight(std::string_view word) {
  const Result<double> number = parse_decimal(word, 0, kLargestTextWeight);
  if (number && *number == std::floor(*number) && !word.ends_with(".000")) return std::int64_t(*number);
  return parse_integer(word, 0, kLargestTextWeight);
}

/// A title, or the names of the columns.
bool is_heading(const std::vector<std::string>& words) {
  return !notation_of(words.front()) && std::ranges::none_of(words, board_ranks);
}

}  // namespace

std::vector<std::string> line_words(std::string_view line) {
  std::string text = to_narrow(line);
  // A row of a table has at least two separators after its first.
  if (trim(text).starts_with(';') && std::ranges::count(text, ';') < 3) return {};
  constexpr char kEndOfDosFile = '\x1A';
  std::ranges::replace_if(text, [](char c) { return c == '"' || c == kEndOfDosFile; }, ' ');
  std::ranges::replace_if(text, [](char c) { return c == ';' || c == '\t'; }, ',');
  if (text.find(',') != std::string::npos) text = in_book_order(text).value_or(text);
  std::ranges::replace(text, ',', ' ');
  std::vector<std::string> words;
  for (const std::string_view word : split_words(text)) {
    if (word.starts_with('#') || word.starts_with("//")) break;
    words.emplace_back(word);
  }
  return words;
}

template <Game G>
Result<PositionMove<G>> read_position_move(const std::vector<std::string>& words) {
  const std::vector<std::string_view> views(words.begin(), words.end());
  if (words.size() < 3 || words[2].find('/') == std::string::npos)
    return fail("{} is not MOVE WEIGHT FEN", in_quotes(join(views, " ")));
  return parse_position<G>(join(std::span(views).subspan(2), " ")).and_then([&](const Position<G>& pos) {
    return read_move(pos, words[0]).map([&](typename G::Move move) { return PositionMove<G>{pos, move}; });
  });
}

int text_book_ranks(std::string_view bytes) {
  const std::string head = without_utf16(bytes.substr(0, kTextHead));
  if (head.substr(0, 1024).find('\0') != std::string::npos) return 0;
  for (const std::string_view line : text_lines(head))
    if (const std::vector<std::string> words = line_words(line);
        words.size() >= 3 && board_ranks(words[2]) > 0 && notation_of(words[0]))
      return board_ranks(words[2]);
  return 0;
}

template <Game G>
Result<std::vector<TextEntry<G>>> read_text_book(std::string_view bytes, std::string_view name) {
  if (bytes.size() > kLargestText)
    return fail("{}: larger than the limit of {} MiB for a text book", printable(name), kLargestText >> 20);
  const std::string text = without_utf16(bytes);
  std::vector<TextEntry<G>> entries;
  std::size_t number = 0;
  for (const std::string_view line : text_lines(text)) {
    ++number;
    const std::vector<std::string> words = line_words(line);
    if (words.empty() || (entries.empty() && is_heading(words))) continue;
    const Result<PositionMove<G>> placed = read_position_move<G>(words);
    if (!placed) return fail("{}:{}: {}", printable(name), number, placed.error().message);
    const Result<std::int64_t> weight = parse_text_weight(words[1]);
    if (!weight) return fail("{}:{}: the weight {}", printable(name), number, weight.error().message);
    entries.push_back({*placed, *weight});
  }
  return entries;
}

template <Game G>
std::string to_book_bytes(const std::vector<TextEntry<G>>& entries) {
  // By position and move: the weights in the canonical position, and in its mirror image.
  std::map<std::uint64_t, std::map<std::uint16_t, std::array<std::int64_t, 2>>> positions;
  for (const TextEntry<G>& entry : entries) {
    if constexpr (std::same_as<G, Xiangqi>) {
      const Locks locks = Locks::of(entry.position);
      const bool is_mirrored = locks.mirror < locks.own;
      positions[std::min(locks.own, locks.mirror)][wide_code(is_mirrored ? mirrored(entry.move) : entry.move)]
               [is_mirrored] += entry.weight;
    } else {
      positions[Format<G>::key(entry.position)][Format<G>::encode(entry.position, entry.move)][0] += entry.weight;
    }
  }
  std::string bytes;
  for (const auto& [key, moves] : positions) {
    std::int64_t heaviest = 0;
    for (const auto& [move, weights] : moves) heaviest = std::max(heaviest, std::ranges::max(weights));
    for (const auto& [move, weights] : moves)
      Format<G>::append(bytes, {std::same_as<G, Xiangqi> ? key >> 32 : key, move,
                                std::uint16_t(fitted_weight(std::ranges::max(weights), heaviest))});
  }
  return bytes;
}

template Result<PositionMove<Xiangqi>> read_position_move(const std::vector<std::string>&);
template Result<PositionMove<Chess>> read_position_move(const std::vector<std::string>&);
template Result<std::vector<TextEntry<Xiangqi>>> read_text_book(std::string_view, std::string_view);
template Result<std::vector<TextEntry<Chess>>> read_text_book(std::string_view, std::string_view);
template std::string to_book_bytes(const std::vector<TextEntry<Xiangqi>>&);
template std::string to_book_bytes(const std::vector<TextEntry<Chess>>&);

}  // namespace chuhe::book
