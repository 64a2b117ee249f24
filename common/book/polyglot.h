#pragma once

#include <string>
#include <string_view>

#include "common/book/format.h"
#include "common/rules/chess/position.h"

// Polyglot's .bin.
namespace chuhe::book {

template <>
struct Format<Chess> {
  static constexpr std::string_view kName = "Polyglot";
  static constexpr std::size_t kEntrySize = 16;

  static Entry read(std::string_view bytes);
  static void append(std::string& bytes, const Entry& entry);
  /// Whether a book could hold the entry.
  static bool is_sound(const Entry& entry);

  static std::uint64_t key(const Position<Chess>& pos);
  /// Castling is stored as the king's move onto its rook.
  static std::uint16_t encode(const Position<Chess>& pos, Chess::Move move);
  /// Reads castling in that form and as a move of two files. The move need not be legal.
  static Chess::Move decode(const Position<Chess>& pos, std::uint16_t code);
};

}  // namespace chuhe::book
