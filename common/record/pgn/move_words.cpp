#include "common/record/pgn/move_words.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/notation/chinese.h"
#include "common/notation/fen_line.h"
#include "common/notation/move_text.h"
#include "common/notation/scanning.h"
#include "common/notation/vietnamese.h"
#include "common/notation/wxf.h"
#include "common/record/record.h"

namespace chuhe {
namespace {

using Spelling = PgnMove::Spelling;

/// A glyph is shown by its first spelling. Many fonts lack ⩲ and ⩱.
constexpr std::pair<std::string_view, std::uint8_t> kEvaluationSigns[] = {
    {"□", 7},  {"=", 10}, {"∞", 13},   {"+=", 14}, {"+/=", 14}, {"⩲", 14},  {"=+", 15}, {"=/+", 15},
    {"⩱", 15}, {"±", 16}, {"+/-", 16}, {"∓", 17},  {"-/+", 17}, {"+-", 18}, {"-+", 19}, {"N", 146}};

constexpr std::size_t kLongestMoveWord = 24;  // bytes
constexpr char32_t kFirstChineseCharacter = 0x2E80;

bool take_any(std::string_view& text, std::initializer_list<std::string_view> words) {
  const auto* word = std::ranges::find_if(words, [&](std::string_view each) { return text.starts_with(each); });
  if (word != words.end()) text.remove_prefix(word->size());
  return word != words.end();
}

Spelling chinese_spelling(std::string_view word, const RelativeMove& move) {
  // A promotion ends with a piece, and has its numeral second.
  const std::size_t numeral = move.direction == RelativeMove::Direction::Promote ? 3 : word.size() - 3;
  const bool digits = is_digit(word.back()) || is_digit(word[numeral]) || word[numeral] == "１"[0];
  return digits ? Spelling::BlackNumerals : Spelling::RedNumerals;
}

PgnMove chinese_move(std::string_view word, const RelativeMove& move) {
  return PgnMove(word, move, chinese_spelling(word, move));
}

std::size_t square_length(std::string_view text) {
  if (text.size() < 2 || to_lower(text[0]) < 'a' || to_lower(text[0]) > 'i' || !is_digit(text[1])) return 0;
  return text.substr(1, 2) == "10" ? 3 : 2;
}

/// The length of a move in coordinates or WXF, if the next move follows it without a space.
std::size_t glued_move_length(std::string_view text) {
  constexpr std::size_t kWxfLength = 4;
  if (text.size() <= kWxfLength + 1 || text[2] == ' ' || text[3] == ' ' || text[4] == ' ') return 0;
  if (parse_wxf(text.substr(0, kWxfLength)) && parse_wxf(text.substr(kWxfLength, kWxfLength))) return kWxfLength;
  std::size_t length = square_length(text);
  if (length == 0) return 0;
  length += text[length] == '-' ? 1 : 0;
  const std::size_t target = square_length(text.substr(length));
  return target > 0 && square_length(text.substr(length + target)) > 0 ? length + target : 0;
}

/// Spells a figurine as its letter, and takes off a glued `e.p.` or a sign such as `+-`, whose glyph it gives.
std::optional<std::uint8_t> reduce_to_move(std::string& word) {
  if (word.empty() || word.size() > kLongestMoveWord) return std::nullopt;
  if (const Character c = first_character(word); c.code >= U'♔' && c.code <= U'♟')
    word.replace(0, c.length, 1, "KQRBNP"[(c.code - U'♔') % 6]);
  if (is_digit(word.back())) return std::nullopt;
  for (std::size_t length = 2; length < word.size(); ++length) {
    const std::string_view sign = std::string_view(word).substr(length);
    const auto glyph = sign == "N" ? std::nullopt : parse_glyph(sign);  // e8N is a promotion
    if (!glyph && sign != "e.p" && sign != "e.p." && sign != "ep") continue;
    if (!notation_of(word.substr(0, length))) continue;
    word.resize(length);
    return glyph;
  }
  return std::nullopt;
}

bool is_between_moves(char32_t c) {
  return c <= ' ' || c == '.' || c == ',' || c == '!' || c == '?' || c == '|' || c == '"';
}

/// Whether a word of two letters or more, without digits, comes later in the line.
bool has_wordy_rest(std::string_view rest) {
  for (const std::string_view word : split_words(first_line(rest.substr(0, 256))))
    if (word.size() > 1 && std::ranges::none_of(word, is_digit) && is_letter_code(word[0]) && !starts_with_move(word))
      return true;
  return false;
}

}  // namespace

MoveNumber leading_move_number(std::string_view text) {
  constexpr std::uint32_t kLargest = 99'999'999;
  std::string_view rest = text;
  const bool in_words = take_any(rest, {"第"});
  const bool bracketed = take_character(rest, '(');
  MoveNumber number;
  const std::string_view digits = take_while(rest, [&](char32_t c) {
    if (is_digit_code(c)) number.value = std::min<std::uint32_t>(number.value * 10 + (c - '0'), kLargest);
    return is_digit_code(c);
  });
  if (digits.empty() || (in_words && !take_any(rest, {"回合", "步", "着", "著", "手"}))) return {};
  const char32_t next = first_narrow(rest).code;
  if (bracketed) {
    if (!take_character(rest, ')')) return {};
  } else if (next == '.') {
    if (text.starts_with("0.5-0.5")) return {};
    std::string_view ahead = rest;
    const std::string_view dots = take_while(ahead, [](char32_t c) { return c == '.' || c == ' ' || c == '\t'; });
    const std::size_t end = dots.find_last_not_of(" \t") + 1;
    number.ellipsis = end > 1 && (dots.find("…") != dots.npos || std::ranges::count(to_narrow(dots), '.') > 1);
    rest.remove_prefix(end);
  } else if (next == ':' || next == ',' || next == '|') {
    rest.remove_prefix(first_narrow(rest).length);
    if (is_digit_code(first_narrow(rest).code)) return {};  // a result, or a time
  } else if (next > ' ' && !in_words) {
    // Without a sign the digits may begin a result (1-0) or a move (25=4, 3P+1, ２卒平４).
    std::string_view whole = text;
    std::string_view after = rest;
    if (take_chinese(whole) || !take_chinese(after)) return {};
  }
  number.length = text.size() - rest.size();
  number.dotted = number.length > digits.size();
  return number;
}

std::size_t side_label_length(std::string_view text) {
  std::string_view rest = text;
  if (!take_any(rest, {"红方", "紅方", "黑方", "红", "紅", "黑"}) || !take_character(rest, ':')) return 0;
  skip_blanks(rest);
  std::string_view move = rest;
  return take_delimited_move(move) ? text.size() - rest.size() : 0;
}

PgnMove::PgnMove(std::string_view word, std::optional<RelativeMove> meaning, Spelling how)
    : relative(meaning), spelling(how) {
  std::size_t length = std::min(word.size(), sizeof letters);
  while (length < word.size() && length > 0 && (word[length] & 0xC0) == 0x80) --length;
  size = std::uint8_t(word.copy(letters, length));
}

std::optional<PgnMove> take_delimited_move(std::string_view& text) {
  const std::string_view start = text;
  if (text.empty()) return std::nullopt;
  if (std::uint8_t(text[0]) >= 0x80 || is_digit(text[0])) {
    if (const auto move = take_chinese(text)) return chinese_move(start.substr(0, start.size() - text.size()), *move);
    std::string joined;
    if (const auto move = take_spaced_chinese(text, joined)) return chinese_move(joined, *move);
  }
  // A FEN can start as a move does: B8/5k3/...
  if (text.substr(0, 12).find('/') != std::string_view::npos && starts_with_board(text)) return std::nullopt;
  if (const auto move = take_vietnamese(text)) {
    const std::string word = to_narrow(start.substr(0, start.size() - text.size()));
    const auto wxf = parse_wxf(word);
    return wxf ? PgnMove(word, wxf, Spelling::WxfOrVietnamese)
               : PgnMove(to_vietnamese(*move), move, Spelling::Vietnamese);
  }
  const std::size_t length = glued_move_length(text);
  if (length == 0) return std::nullopt;
  text.remove_prefix(length);
  return PlainWord{std::string(start.substr(0, length))}.as_move();
}

std::size_t read_plain_move(std::string_view text, PgnMove& move) {
  constexpr std::size_t kLongest = 32;  // bytes, with the number
  constexpr std::size_t kLongestWord = 16;
  if (text.size() < kLongest) return 0;
  std::size_t at = 0;
  std::uint32_t number = 0;
  for (; is_digit(text[at]) && at < 8; ++at) number = number * 10 + (text[at] - '0');
  if (at > 0) {
    if (text[at] != '.') return 0;
    at += text[at + 1] == ' ' ? 2 : 1;
  }

  const std::string_view word = text.substr(at);
  std::size_t length = 0;
  if (std::uint8_t(word[0]) >= 0x80) {
    std::string_view rest = word;
    // The members are set in place, since copying a move that was just built stalls the processor.
    move.relative = take_chinese(rest);
    if (!move.relative) return 0;
    length = word.size() - rest.size();
    move.spelling = chinese_spelling(word.substr(0, length), *move.relative);
  } else if (word.starts_with("O-O")) {
    length = word.starts_with("O-O-O") ? 5 : 3;
  } else {
    if (!is_letter_code(word[0])) return 0;
    int digits = 0;
    for (; length < 6 && (is_letter_code(word[length]) || is_digit(word[length]) || (length == 2 && word[2] == '-'));
         ++length)
      digits += is_digit(word[length]) ? 1 : 0;
    if (!is_digit(word[length - 1]) || digits > 2 || (word[2] == '-' && length != 5)) return 0;
    if (word[length] == '+' || word[length] == '#') ++length;
  }
  std::copy_n(word.begin(), kLongestWord, move.letters);  // a fixed length needs no call
  move.size = std::uint8_t(length);
  move.number = number;
  return is_space(word[length]) ? at + length : 0;
}

std::size_t word_length(std::string_view text) {
  const auto is_inside = [](char32_t c) {
    return c > ' ' && (c >= 0x80 || std::string_view("{}()[];,$!?*|").find(char(c)) == std::string_view::npos);
  };
  return take_while(text, is_inside).size();
}

PgnMove PlainWord::as_move() const {
  const auto wxf = parse_wxf(text);
  return PgnMove(text, wxf, wxf ? Spelling::Wxf : Spelling::Absolute);
}

PlainWord take_word(std::string_view& text) {
  const std::size_t length = word_length(text);
  PlainWord word{to_narrow(text.substr(0, length))};
  text.remove_prefix(length);
  while (word.text.size() > 1 && word.text.ends_with('.')) word.text.pop_back();
  word.glyph = reduce_to_move(word.text);
  return word;
}

std::optional<PgnMove> take_move(std::string_view& text) {
  if (const auto move = take_delimited_move(text)) return move;
  std::string_view rest = text.substr(0, 4 * kLongestMoveWord);
  const std::size_t size = rest.size();
  const PlainWord word = take_word(rest);
  if (!notation_of(word.text)) return std::nullopt;
  text.remove_prefix(size - rest.size());
  return word.as_move();
}

std::string_view after_move_number(std::string_view text) {
  if (const std::size_t length = leading_move_number(text).length) {
    text.remove_prefix(length);
  } else if (std::string_view rest = text; !take_while(rest, is_digit_code).empty() && take_character(rest, ')')) {
    text = rest;
  }
  take_while(text, [](char32_t c) { return c <= ' ' || c == '.' || c == '|'; });
  return text.substr(side_label_length(text));
}

std::vector<PgnMove> take_moves(std::string_view& line, std::size_t most) {
  std::vector<PgnMove> moves;
  while (moves.size() < most) {
    std::string_view rest = after_move_number(line);
    std::optional<PgnMove> move = take_move(rest);
    if (!move) break;
    move->number = leading_move_number(line).value;
    moves.push_back(*move);
    take_while(rest, is_between_moves);
    take_any(rest, {"；"});
    line = trim(rest);
  }
  return moves;
}

bool starts_with_prose(std::string_view text) {
  constexpr std::size_t kLongestAttempt = 12;
  constexpr std::size_t kShortestWord = 4;
  std::string_view rest = text.substr(0, 1024);
  const std::string word = take_word(rest).text;
  if (word.empty() || starts_with_move(text) || parse_glyph(word) || is_redundant_sign(word)) return false;
  const bool is_ascii = std::ranges::all_of(word, [](char c) { return std::uint8_t(c) < 0x80; });
  if (parse_outcome(word)) {
    // 和 is also "and".
    std::string_view after = first_line(rest);
    take_while(after, is_between_moves);
    return first_character(word).code >= kFirstChineseCharacter && !after.empty() &&
           !leading_move_number(after).dotted &&
           std::string_view("{()[").find(char(first_narrow(after).code & 0x7F)) == std::string_view::npos;
  }
  if (resembles_vietnamese_move(text)) return false;
  if (!is_ascii) return !resembles_chinese_move(word);
  if (starts_with_board(text)) return false;
  if (std::ranges::none_of(word, is_digit)) return word.size() >= kShortestWord || has_wordy_rest(rest);
  if (word[0] == '<') return true;                                 // a page's markup
  if (is_digit(word[0])) return word.size() > 2 && !rest.empty();  // else a cut number or result
  return word.size() > kLongestAttempt || word.find(':') != std::string::npos;
}

bool mentions_move(std::string_view text) {
  for (bool at_word_start = true; !text.empty();) {
    const Character c = first_narrow(text);
    const bool alphanumeric = is_letter_code(c.code) || is_digit_code(c.code);
    std::string_view rest = text.substr(0, 4 * kLongestMoveWord);
    if (c.code >= kFirstChineseCharacter) {
      // Names of openings, such as 中炮进三兵, have the shape of moves that only a soldier makes.
      const auto move = take_delimited_move(rest);
      if (move && (move->relative->file != 0 || move->relative->place == RelativeMove::Place::Front ||
                   move->relative->place == RelativeMove::Place::Rear))
        return true;
    } else if (alphanumeric && at_word_start) {
      const bool numbered = leading_move_number(rest).dotted;
      const std::string_view word = rest.substr(0, rest.find_first_of("'\"<"));
      rest = numbered ? after_move_number(word) : word;
      if (const auto move = take_move(rest); move && (numbered || notation_of(move->text()) != Notation::San))
        return true;
    }
    at_word_start = !alphanumeric && c.code != '/';
    text.remove_prefix(c.length);
  }
  return false;
}

std::optional<std::uint8_t> parse_glyph(std::string_view word) {
  if (word.starts_with('$')) {
    const auto number = parse_integer(word.substr(1), 0, 255);
    return number ? std::optional<std::uint8_t>(*number) : std::nullopt;
  }
  if (const auto* sign = std::ranges::find(kMoveSigns, word); sign != std::end(kMoveSigns))
    return sign - kMoveSigns + 1;
  for (const auto& [sign, glyph] : kEvaluationSigns)
    if (word == sign) return glyph;
  return std::nullopt;
}

std::string_view glyph_sign(std::uint8_t glyph) {
  if (glyph >= 1 && glyph <= std::size(kMoveSigns)) return kMoveSigns[glyph - 1];
  for (const auto& [sign, number] : kEvaluationSigns)
    if (number == glyph) return sign;
  return {};
}

bool is_redundant_sign(std::string_view word) { return word == "+" || word == "++" || word == "#" || word == "e.p"; }

std::vector<std::string> typed_move_words(std::string_view text) {
  std::vector<std::string> words;
  const auto is_separator = [](char32_t c) { return c <= ' ' || c == ','; };
  for (take_while(text, is_separator); !text.empty(); take_while(text, is_separator)) {
    text = after_move_number(text);
    if (const auto move = take_delimited_move(text)) {
      words.emplace_back(move->text());
      take_while(text, [](char32_t c) { return c == '!' || c == '?' || c == '+' || c == '#'; });
    } else if (const std::string_view word = take_while(text, std::not_fn(is_separator)); !word.empty()) {
      words.push_back(to_narrow(word));
    }
  }
  if (!words.empty() && parse_outcome(words.back())) words.pop_back();
  return words;
}

}  // namespace chuhe
