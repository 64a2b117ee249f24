#include "common/book/polyglot.h"

namespace chuhe::book {
namespace {

using chess::PieceType;

constexpr std::uint64_t kConstants[781] = {
#include "common/book/polyglot_keys.inc"
};
constexpr int kFirstCastling = 768;
constexpr int kFirstEnPassant = 772;
constexpr int kWhiteToMove = 780;

// A move's code has the promotion above its twelve bits of squares: 0 for none, then knight to queen.
constexpr int kPromotionShift = 12;
constexpr int kLastPromotion = 4;

std::uint64_t big_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

template <class T>
void append_big_endian(std::string& bytes, T value) {
  for (int i = int(sizeof(T)) - 1; i >= 0; --i) bytes += char(value >> (8 * i));
}

/// Polyglot counts a capture en passant even where it is illegal, which a position's rights leave out.
std::optional<int> en_passant_file(const Position<Chess>& pos) {
  if (const auto square = pos.rights().en_passant) return square->file();
  const Chess::Move last = pos.last_move();
  if (pos.piece_on(last.to()).type() != PieceType::Pawn || std::abs(last.to().rank() - last.from().rank()) != 2)
    return std::nullopt;
  const Chess::Square passed((last.from().index() + last.to().index()) / 2);
  const Color side = pos.side_to_move();
  if (chess::pawn_attacks(~side, passed) & pos.pieces(side, PieceType::Pawn)) return passed.file();
  return std::nullopt;
}

}  // namespace

Entry Format<Chess>::read(std::string_view bytes) {
  return {big_endian(bytes.substr(0, 8)), std::uint16_t(big_endian(bytes.substr(8, 2))),
          std::uint16_t(big_endian(bytes.substr(10, 2))), std::uint32_t(big_endian(bytes.substr(12, 4)))};
}

void Format<Chess>::append(std::string& bytes, const Entry& entry) {
  append_big_endian(bytes, entry.key);
  append_big_endian(bytes, entry.move);
  append_big_endian(bytes, entry.weight);
  append_big_endian(bytes, entry.learning);
}

bool Format<Chess>::is_sound(const Entry& entry) {
  if (entry.key == 0 || entry.move == 0) return true;  // some makers keep a header, or a gap, in such entries
  const Chess::Move squares = Chess::Move::from_bits(entry.move);
  const int files = std::abs(squares.to().file() - squares.from().file());
  const int ranks = std::abs(squares.to().rank() - squares.from().rank());
  const int promotion = entry.move >> kPromotionShift;
  if (promotion != 0) return promotion <= kLastPromotion && ranks == 1 && files <= 1;
  return files == 0 || ranks == 0 || files == ranks || files * ranks == 2;
}

std::uint64_t Format<Chess>::key(const Position<Chess>& pos) {
  std::uint64_t key = pos.side_to_move() == Color::White ? kConstants[kWhiteToMove] : 0;
  for (const Chess::Square square : chess::Squares{pos.occupied()}) {
    const chess::Piece piece = pos.piece_on(square);
    const int kind = 2 * (int(piece.type()) - int(PieceType::Pawn)) + int(piece.color() == Color::White);
    key ^= kConstants[64 * kind + square.index()];
  }
  for (const Color color : kColors)
    for (const chess::Wing wing : {chess::Wing::King, chess::Wing::Queen})
      if (pos.rights().may_castle(color, wing)) key ^= kConstants[kFirstCastling + 2 * int(color) + int(wing)];
  if (const std::optional<int> file = en_passant_file(pos)) key ^= kConstants[kFirstEnPassant + *file];
  return key;
}

std::uint16_t Format<Chess>::encode(const Position<Chess>& pos, Chess::Move move) {
  const Chess::Square to =
      pos.is_castling(move) ? Chess::Square::at(move.to().file() == 6 ? 7 : 0, move.to().rank()) : move.to();
  const int promotion = move.promotion() == PieceType::None ? 0 : int(move.promotion()) - int(PieceType::Pawn);
  return std::uint16_t(promotion << kPromotionShift | Chess::Move(move.from(), to).bits());
}

Chess::Move Format<Chess>::decode(const Position<Chess>& pos, std::uint16_t code) {
  const Chess::Move squares = Chess::Move::from_bits(code);
  const Chess::Square from = squares.from();
  Chess::Square to = squares.to();
  if (pos.piece_on(from).type() == PieceType::King && from.file() == 4 && (to.file() == 0 || to.file() == 7))
    to = Chess::Square::at(to.file() == 7 ? 6 : 2, to.rank());
  const int promotion = code >> kPromotionShift;
  if (promotion > kLastPromotion) return {};
  return {from, to, promotion == 0 ? PieceType::None : PieceType(int(PieceType::Pawn) + promotion)};
}

}  // namespace chuhe::book
