#include "common/notation/chinese.h"

#include <array>
#include <utility>

#include "common/notation/scanning.h"

namespace chuhe {
namespace {

using xiangqi::PieceType;
using Direction = RelativeMove::Direction;
using Place = RelativeMove::Place;

/// Each string is in the order of its enumeration.
struct Glyphs {
  ByColor<std::u32string_view> pieces;
  std::u32string_view places;
  std::u32string_view directions;
};

constexpr Glyphs kSimplified = {{U" 兵仕相马炮车帅", U" 卒士象马炮车将"}, U" 前中后", U"进退平变"};
constexpr Glyphs kTraditional = {{U" 兵仕相馬炮車帥", U" 卒士象馬炮車將"}, U" 前中後", U"進退平變"};
constexpr std::u32string_view kRarePieces[] = {U"    傌砲俥", U"    㐷包硨", U"     礮伡"};
constexpr ByColor<std::u32string_view> kNumbers = {U" 一二三四五六七八九", U" １２３４５６７８９"};
constexpr std::u32string_view kRareNumbers[] = {U" 123456789", U" 壹贰叁肆伍陆柒捌玖", U"  貳參  陸"};

struct Symbol {
  enum Kind : std::uint8_t { kNone, kPiece, kPlace, kDirection, kNumber };
  Kind kind = kNone;
  std::uint8_t value = 0;
};

/// A small hash table of every character above: reading a collection is mostly these look-ups. Each character has one
/// byte of UTF-8 or three, and is found by them without being decoded.
class Symbols {
 public:
  [[gnu::noinline]] Symbols() {
    for (const Glyphs& glyphs : {kSimplified, kTraditional}) {
      for (const Color color : kColors) add(Symbol::kPiece, glyphs.pieces[color]);
      add(Symbol::kPlace, glyphs.places);
      add(Symbol::kDirection, glyphs.directions);
    }
    for (const std::u32string_view pieces : kRarePieces) add(Symbol::kPiece, pieces);
    for (const Color color : kColors) add(Symbol::kNumber, kNumbers[color]);
    for (const std::u32string_view numbers : kRareNumbers) add(Symbol::kNumber, numbers);
  }

  /// Takes any character.
  Symbol take(std::string_view& text) const {
    if (text.empty()) return {};
    const Symbol symbol = slots_[slot_of(key_of(text))].symbol;
    text.remove_prefix(symbol.kind == Symbol::kNone ? first_character(text).length : is_wide(text) ? 3 : 1);
    return symbol;
  }

 private:
  struct Slot {
    std::uint32_t key = 0;
    Symbol symbol;
  };
  static constexpr int kSlotBits = 11;

  static bool is_wide(std::string_view text) { return text.size() >= 3 && std::uint8_t(text[0]) >= 0x80; }
  static std::uint32_t key_of(std::string_view text) {
    const auto byte = [&](std::size_t i) { return std::uint32_t(std::uint8_t(text[i])); };
    return is_wide(text) ? byte(0) | byte(1) << 8 | byte(2) << 16 : byte(0);
  }

  std::size_t slot_of(std::uint32_t key) const {
    std::size_t slot = key * 0x9E3779B1U >> (32 - kSlotBits);
    while (slots_[slot].key != key && slots_[slot].key != 0) slot = (slot + 1) % slots_.size();
    return slot;
  }

  void add(Symbol::Kind kind, std::u32string_view codes) {
    for (std::size_t value = 0; value < codes.size(); ++value) {
      if (codes[value] == ' ') continue;
      std::string character;
      append_utf8(character, codes[value]);
      slots_[slot_of(key_of(character))] = {key_of(character), {kind, std::uint8_t(value)}};
    }
  }

  std::array<Slot, 1 << kSlotBits> slots_;
};

const Symbols& chinese_symbols() {
  static const Symbols symbols;
  return symbols;
}

constexpr int kMostMoveCharacters = 5;

}  // namespace

std::string to_chinese(const RelativeMove& move, Color mover, Script script) {
  const Glyphs& glyphs = script == Script::Simplified ? kSimplified : kTraditional;
  const auto number = [](Color color, std::size_t value) { return value <= 9 ? kNumbers[color][value] : U'?'; };
  std::string text;
  if (move.place != Place::Any)
    append_utf8(text, move.place == Place::Ordinal ? number(Color::Red, move.ordinal) : glyphs.places[int(move.place)]);
  append_utf8(text, glyphs.pieces[mover][int(move.type)]);
  if (move.file != 0) append_utf8(text, number(mover, move.file));
  append_utf8(text, glyphs.directions[int(move.direction)]);
  append_utf8(text, move.direction == Direction::Promote ? glyphs.pieces[mover][int(PieceType::Soldier)]
                                                         : number(mover, move.number));
  return text;
}

[[gnu::flatten]] std::optional<RelativeMove> take_chinese(std::string_view& text) {
  const Symbols& symbols = chinese_symbols();
  std::string_view rest(text.data(), text.size());  // a plain copy would stall on the caller's two stores
  // A place, a piece and a file, of which any one may be missing. The piece is then a soldier.
  RelativeMove move{.type = PieceType::Soldier};
  int parts = 0;
  Symbol symbol = symbols.take(rest);
  const auto accept = [&] {
    ++parts;
    return std::exchange(symbol, symbols.take(rest)).value;
  };
  if (symbol.kind == Symbol::kPlace) {
    move.place = Place(accept());
  } else if (symbol.kind == Symbol::kNumber) {
    move.place = Place::Ordinal;
    move.ordinal = accept();
  }
  if (symbol.kind == Symbol::kPiece) move.type = PieceType(accept());
  if (symbol.kind == Symbol::kNumber) move.file = accept();
  // In 3兵七进一 the digit is a move number.
  if (parts < 2 || (parts == 3 && move.place == Place::Ordinal && first_character(text).length == 1))
    return std::nullopt;
  if (symbol.kind != Symbol::kDirection) return std::nullopt;
  move.direction = Direction(accept());
  if (move.direction == Direction::Promote) {
    if (symbol.kind != Symbol::kPiece || PieceType(symbol.value) != PieceType::Soldier) return std::nullopt;
  } else {
    if (symbol.kind != Symbol::kNumber) return std::nullopt;
    move.number = symbol.value;
  }
  text.remove_prefix(text.size() - rest.size());
  return move;
}

std::optional<RelativeMove> take_spaced_chinese(std::string_view& text, std::string& joined) {
  joined.clear();
  std::string_view rest = text;
  for (int count = 0; count < kMostMoveCharacters; ++count) {
    const std::string_view before = rest;
    const Symbol::Kind kind = chinese_symbols().take(rest).kind;
    // A number in front would be the move's number.
    if (kind == Symbol::kNone || (count == 0 && kind == Symbol::kNumber)) break;
    joined += before.substr(0, before.size() - rest.size());
    std::string_view whole = joined;
    if (const auto move = take_chinese(whole)) {
      text = rest;
      return move;
    }
    skip_blanks(rest);
  }
  return std::nullopt;
}

bool resembles_chinese_move(std::string_view word) {
  bool has_move_part = false;
  Symbol::Kind previous = Symbol::kNone;
  for (int count = 0; !word.empty(); ++count) {
    if (std::string_view rest = word; has_move_part && take_chinese(rest)) return true;  // moves without spaces
    if (count == kMostMoveCharacters) return false;
    const Symbol::Kind kind = chinese_symbols().take(word).kind;
    has_move_part |= (kind == Symbol::kNumber && (previous == Symbol::kPiece || previous == Symbol::kDirection)) ||
                     (kind == Symbol::kDirection && previous == Symbol::kNumber);
    previous = kind;
  }
  return has_move_part;
}

}  // namespace chuhe
