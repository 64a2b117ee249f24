#include "common/rules/names.h"

namespace chuhe {
namespace {

constexpr Phrase kRedPieces[] = {{},
                                 msg_in("Red's piece", "soldier"),
                                 msg_in("Red's piece", "advisor"),
                                 msg_in("Red's piece", "elephant"),
                                 msg_in("Red's piece", "horse"),
                                 msg_in("Red's piece", "cannon"),
                                 msg_in("Red's piece", "chariot"),
                                 msg_in("Red's piece", "king")};
constexpr Phrase kBlackPieces[] = {{},
                                   msg_in("Black's piece", "soldier"),
                                   msg_in("Black's piece", "advisor"),
                                   msg_in("Black's piece", "elephant"),
                                   msg_in("Black's piece", "horse"),
                                   msg_in("Black's piece", "cannon"),
                                   msg_in("Black's piece", "chariot"),
                                   msg_in("Black's piece", "king")};
constexpr Phrase kChessPieces[] = {{},
                                   msg_in("chess piece", "pawn"),
                                   msg_in("chess piece", "knight"),
                                   msg_in("chess piece", "bishop"),
                                   msg_in("chess piece", "rook"),
                                   msg_in("chess piece", "queen"),
                                   msg_in("chess piece", "king")};
constexpr Phrase kRedFiles[] = {msg_in("Red's file", "1"), msg_in("Red's file", "2"), msg_in("Red's file", "3"),
                                msg_in("Red's file", "4"), msg_in("Red's file", "5"), msg_in("Red's file", "6"),
                                msg_in("Red's file", "7"), msg_in("Red's file", "8"), msg_in("Red's file", "9")};

bool names_files() { return thread_wording().points == PointNames::Files; }

}  // namespace

std::string_view piece_noun(Xiangqi::Piece piece) {
  return translate((piece.color() == Color::Red ? kRedPieces : kBlackPieces)[int(piece.type())]);
}

std::string_view piece_noun(Chess::Piece piece) { return translate(kChessPieces[int(piece.type())]); }

std::string file_numeral(Color color, int file) {
  const bool is_reds = color == Color::Red && file >= 1 && file <= Xiangqi::Square::kFiles;
  return is_reds ? std::string(translate(kRedFiles[file - 1])) : std::to_string(file);
}

std::string point_name(Xiangqi::Square square) {
  if (!names_files()) return square.name();
  const Color side = xiangqi::across_river(Color::Red, square) ? Color::Black : Color::Red;
  const int file = side == Color::Red ? Xiangqi::Square::kFiles - square.file() : square.file() + 1;
  // Translators: a side, its file as the board numbers it, and the rank from 1 at its own edge to 5 at the river.
  return tr("{}'s file {}, rank {}", side_name<Xiangqi>(side), file_numeral(side, file),
            square.seen_by(side).rank() + 1);
}

std::string move_name(Xiangqi::Move move) {
  // Translators: a move, from one point to another.
  return names_files() ? tr("[{} to {}]", point_name(move.from()), point_name(move.to())) : move.name();
}

}  // namespace chuhe
