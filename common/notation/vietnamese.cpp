#include "common/notation/vietnamese.h"

#include "common/core/strings.h"
#include "common/notation/scanning.h"

namespace chuhe {
namespace {

using xiangqi::PieceType;
using Direction = RelativeMove::Direction;
using Place = RelativeMove::Place;

// Each is in the order of its enumeration.
constexpr std::string_view kPieceLetters[] = {"", "B", "S", "T", "M", "P", "X", "Tg"};
constexpr std::string_view kPlaceLetters = " tgs";
constexpr std::string_view kDirectionSigns = "./-";

/// Words without their accents, by the value that they stand for. Only the tone tells the king (tướng) from the
/// elephant (tượng), so it is kept there as `+` or `.`.
constexpr std::string_view kPieceWords[] = {"",   "binh tot chot", "si sy", "tuong. tinh",
                                            "ma", "phao",          "xe xa", "tuong+ soai"};
constexpr std::string_view kPlaceWords[] = {"", "truoc", "giua", "sau"};
constexpr std::string_view kDirectionWords[] = {"tan tien", "thoai lui", "binh"};
constexpr std::string_view kNumberWords[] = {"",      "1 mot", "2 hai", "3 ba",  "4 bon",
                                             "5 nam", "6 sau", "7 bay", "8 tam", "9 chin"};

/// The accented letters of those words.
constexpr std::pair<char, std::u32string_view> kAccented[] = {
    {'a', U"áãảăấÁÃẢĂẤ"}, {'e', U"ếẾ"}, {'i', U"ìíĩịÌÍĨỊ"}, {'o', U"ốộớợôơỐỘỚỢÔƠ"}, {'u', U"ưữùƯỮÙ"}, {'y', U"ỹỸ"}};

constexpr bool is_combining_mark(char32_t code) { return code >= 0x300 && code <= 0x36F; }

/// Takes a word of letters, or one digit, and the blanks before it. Returns it in lower case, without accents.
std::string take_plain_word(std::string_view& text) {
  constexpr std::size_t kLongestWord = 6;
  skip_blanks(text);
  std::string word;
  char tone = 0;
  for (Character c = first_narrow(text); c.length > 0 && word.size() < kLongestWord; c = first_narrow(text)) {
    const auto* accented =
        c.code < 0x80
            ? std::end(kAccented)
            : std::ranges::find_if(
                  kAccented, [&](const auto& entry) { return entry.second.find(c.code) != std::u32string_view::npos; });
    if (is_letter_code(c.code) || (word.empty() && is_digit_code(c.code)))
      word += to_lower(char(c.code));
    else if (accented != std::end(kAccented))
      word += accented->first;
    else if (!is_combining_mark(c.code))
      break;
    if (c.code == U'ớ' || c.code == U'Ớ' || c.code == 0x301) tone = '+';
    if (c.code == U'ợ' || c.code == U'Ợ' || c.code == 0x323) tone = '.';
    text.remove_prefix(c.length);
    if (is_digit_code(c.code)) break;
  }
  return word == "tuong" ? word + tone : word;
}

/// Takes the next word if it is in the table, and returns its index.
std::optional<std::uint8_t> take_listed_word(std::string_view& text, std::span<const std::string_view> table) {
  std::string_view rest = text;
  const std::string word = take_plain_word(rest);
  for (std::size_t index = 0; index < table.size() && !word.empty(); ++index)
    for (std::string_view words = table[index]; !words.empty();) {
      const std::string_view listed = words.substr(0, words.find(' '));
      words.remove_prefix(std::min(words.size(), listed.size() + 1));
      if (listed != word) continue;
      text = rest;
      return std::uint8_t(index);
    }
  return std::nullopt;
}

std::optional<RelativeMove> take_move_in_words(std::string_view& text) {
  const auto type = take_listed_word(text, kPieceWords);
  if (!type) return std::nullopt;
  RelativeMove move{.type = PieceType(*type)};
  // Without its accent, six (sáu) is the word for the rear piece.
  std::string_view ahead = text;
  skip_blanks(ahead);
  if (!ahead.starts_with("sáu")) move.place = Place(take_listed_word(text, kPlaceWords).value_or(0));
  move.file = take_listed_word(text, kNumberWords).value_or(0);
  const auto direction = take_listed_word(text, kDirectionWords);
  move.number = take_listed_word(text, kNumberWords).value_or(0);
  if (!direction) return std::nullopt;
  move.direction = Direction(*direction);
  return move;
}

/// Takes the next character if it is among `signs`, in either case, and returns its index.
std::optional<std::uint8_t> take_sign(std::string_view& text, std::string_view signs) {
  const Character c = first_narrow(text);
  const std::size_t index = c.code > ' ' && c.code < 0x80 ? signs.find(to_lower(char(c.code))) : signs.npos;
  if (index == signs.npos) return std::nullopt;
  text.remove_prefix(c.length);
  return std::uint8_t(index);
}

std::optional<RelativeMove> take_short_move(std::string_view& text) {
  constexpr std::string_view kDigits = " 123456789";
  // Some books have C (chốt) for the soldier, and V (voi) for the elephant.
  constexpr PieceType kTypes[] = {PieceType::Soldier, PieceType::Advisor, PieceType::Elephant, PieceType::Horse,
                                  PieceType::Cannon,  PieceType::Chariot, PieceType::Soldier,  PieceType::Elephant};
  const auto letter = take_sign(text, "bstmpxcv");
  if (!letter) return std::nullopt;
  RelativeMove move{.type = kTypes[*letter]};
  if (move.type == PieceType::Elephant && take_sign(text, "g")) move.type = PieceType::King;
  move.place = Place(take_sign(text, kPlaceLetters).value_or(0));
  move.file = take_sign(text, kDigits).value_or(0);
  const auto direction = take_sign(text, kDirectionSigns);
  if (!direction) return std::nullopt;
  move.direction = Direction(*direction);
  move.number = take_sign(text, kDigits).value_or(0);
  return move;
}

/// Whether a word without digits follows. This keeps other notations from paying for the look-up of words.
bool starts_with_name(std::string_view text) {
  const std::string_view name =
      take_while(text, [](char32_t c) { return is_letter_code(c) || (c >= 0xC0 && c < 0x2000); });
  return name.size() > 1 && first_narrow(text).code == ' ';
}

}  // namespace

std::string to_vietnamese(const RelativeMove& move) {
  std::string text(kPieceLetters[int(move.type)]);
  if (move.place != Place::Any) text += kPlaceLetters[int(move.place)];
  if (move.file != 0) text += char('0' + move.file);
  return text + kDirectionSigns[int(move.direction)] + char('0' + move.number);
}

std::string to_vietnamese(const Diagram<Xiangqi>& pos, Xiangqi::Move move) {
  RelativeMove relative = to_relative(pos, move);
  if (relative.direction == Direction::Promote) return move.name();
  const auto names_the_move = [&] {
    const auto read = parse_vietnamese(to_vietnamese(relative));
    const Candidates<Xiangqi> moves = read ? find_moves(pos, *read) : Candidates<Xiangqi>();
    return moves.size() == 1 && moves[0] == move;
  };
  if (relative.place != Place::Ordinal) return names_the_move() ? to_vietnamese(relative) : move.name();
  relative.file = std::uint8_t(pos.side_to_move() == Color::Red ? 9 - move.from().file() : move.from().file() + 1);
  for (const Place place : {Place::Front, Place::Rear, Place::Middle}) {
    relative.place = place;
    if (names_the_move()) return to_vietnamese(relative);
  }
  return move.name();
}

std::optional<RelativeMove> take_vietnamese(std::string_view& text) {
  std::string_view rest = text;
  const auto move = starts_with_name(text) ? take_move_in_words(rest) : take_short_move(rest);
  if (!move || move->number == 0 || (move->file == 0 && move->place == Place::Any)) return std::nullopt;
  if (is_digit_code(first_narrow(rest).code)) return std::nullopt;
  text = rest;
  return move;
}

std::optional<RelativeMove> parse_vietnamese(std::string_view text) {
  const auto move = take_vietnamese(text);
  return text.empty() ? move : std::nullopt;
}

bool resembles_vietnamese_move(std::string_view text) {
  if (!starts_with_name(text) || !take_listed_word(text, kPieceWords)) return false;
  skip_blanks(text);
  return is_digit_code(first_narrow(text).code) && split_words(first_line(text)).size() <= 7;
}

}  // namespace chuhe
