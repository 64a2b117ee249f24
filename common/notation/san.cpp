#include "common/notation/san.h"

#include "common/core/strings.h"
#include "common/notation/fen.h"

namespace chuhe {
namespace {

/// The soldier or the pawn.
template <Game G>
constexpr auto kFootman = typename G::PieceType(1);

int take_last_rank(std::string_view& text) {
  if (text.empty() || !is_digit(text.back())) return -1;
  const int rank = text.ends_with("10") ? 10 : text.back() - '0';
  text.remove_suffix(rank == 10 ? 2 : 1);
  return rank;
}

template <Game G>
int take_last_file(std::string_view& text, bool any_case) {
  const int file = text.empty() ? -1 : (any_case ? to_lower(text.back()) : text.back()) - 'a';
  if (file < 0 || file >= G::Square::kFiles) return -1;
  text.remove_suffix(1);
  return file;
}

std::optional<SanMove<Chess>> parse_castling(std::string_view text) {
  if (to_lower(text[0]) != 'o' && text[0] != '0' && text[0] != '-') return std::nullopt;
  std::string plain;
  for (const char c : text)
    if (c != '-') plain += c == '0' ? 'o' : to_lower(c);
  if (plain != "oo" && plain != "ooo") return std::nullopt;
  return SanMove<Chess>{.type = Chess::PieceType::King, .from_file = 4, .to_file = plain == "oo" ? 6 : 2};
}

/// The mover's pieces of a type that are worth testing for a move to `to`.
xiangqi::Bitboard possible_origins(const Diagram<Xiangqi>& pos, Xiangqi::PieceType type, Xiangqi::Square /*to*/) {
  return pos.board().pieces(pos.side_to_move(), type);
}
chess::Squares possible_origins(const Position<Chess>& pos, Chess::PieceType type, Chess::Square to) {
  using enum Chess::PieceType;
  const chess::Bitboard pieces = pos.pieces(pos.side_to_move(), type);
  const chess::Bitboard file = chess::kFileA << to.file();
  switch (type) {
    case Pawn: return {pieces & (file | chess::pawn_attacks(~pos.side_to_move(), to))};
    case Knight: return {pieces & chess::knight_attacks(to)};
    case Bishop: return {pieces & chess::bishop_attacks(to, pos.occupied())};
    case Rook: return {pieces & chess::rook_attacks(to, pos.occupied())};
    default: return {pieces};
  }
}

/// As much of the origin as tells the move from those of like pieces to the same point.
template <Game G>
std::string origin_of(const Diagram<G>& pos, typename G::Move move, int first_rank) {
  const auto from = move.from();
  bool is_alone = true;
  for (const auto other : possible_origins(pos, pos.piece_on(from).type(), move.to())) is_alone &= other == from;
  if (is_alone) return {};
  const SanMove<G> vague{.type = pos.piece_on(from).type(),
                         .lettered = true,
                         .to_file = move.to().file(),
                         .to_rank = move.to().rank() + first_rank};
  bool rival = false;
  bool shares_file = false;
  bool shares_rank = false;
  for (const auto other : find_moves<G>(pos, vague, first_rank)) {
    if (other.from() == from) continue;
    rival = true;
    shares_file |= other.from().file() == from.file();
    shares_rank |= other.from().rank() == from.rank();
  }
  std::string origin;
  if (rival && (!shares_file || shares_rank)) origin += char('a' + from.file());
  if (shares_file) origin += std::to_string(from.rank() + first_rank);
  return origin;
}

template <Game G>
void append_target(std::string& text, const Diagram<G>& pos, typename G::Move move, int first_rank) {
  const int rank = move.to().rank() + first_rank;
  if (pos.captured(move)) text += 'x';
  text += char('a' + move.to().file());
  if (rank == 10) text += '1';
  text += char('0' + rank % 10);
}

}  // namespace

template <Game G>
std::optional<SanMove<G>> parse_san(std::string_view text, bool any_case) {
  if (text.size() < 2) return std::nullopt;
  SanMove<G> move{.type = kFootman<G>};
  if constexpr (std::same_as<G, Chess>) {
    if (const auto castling = parse_castling(text)) return castling;
    if (const auto promotion = piece_from_fen_letter<G>(text.back())) {
      move.promotion = promotion.type();
      text.remove_suffix(text[text.size() - 2] == '=' ? 2 : 1);
    }
  } else if (text.ends_with("=P") || text.ends_with("=p")) {
    move.promotion = kFootman<G>;
    text.remove_suffix(2);
  }
  move.to_rank = take_last_rank(text);
  move.to_file = take_last_file<G>(text, any_case);
  if (move.to_rank < 0 || move.to_file < 0) return std::nullopt;
  if (!text.empty() && (any_case || to_upper(text[0]) == text[0]))
    if (const auto piece = piece_from_fen_letter<G>(text[0])) {
      move.type = piece.type();
      move.lettered = true;
      text.remove_prefix(1);
    }
  if (!text.empty() && (to_lower(text.back()) == 'x' || text.back() == '-' || text.back() == ':'))
    text.remove_suffix(1);
  move.from_rank = take_last_rank(text);
  move.from_file = take_last_file<G>(text, any_case);
  if (!text.empty()) return std::nullopt;
  return move;
}

template <Game G>
Candidates<G> find_moves(const Diagram<G>& pos, const SanMove<G>& wanted, int first_rank) {
  using GameSquare = typename G::Square;
  const Color us = pos.side_to_move();
  const bool castles = wanted.to_rank == wanted.kNotGiven;
  const int to_rank = castles ? GameSquare().seen_by(us).rank() : wanted.to_rank - first_rank;
  Candidates<G> moves;
  if (!GameSquare::exists(wanted.to_file, to_rank)) return moves;
  const GameSquare to = GameSquare::at(wanted.to_file, to_rank);
  // A bare target is a step forward, even where another soldier could step aside to it.
  const int from_file = wanted.from_file == wanted.kNotGiven && !wanted.lettered ? to.file() : wanted.from_file;
  for (const GameSquare from : possible_origins(pos, wanted.type, to)) {
    if (from_file != wanted.kNotGiven && from.file() != from_file) continue;
    if (wanted.from_rank != wanted.kNotGiven && from.rank() + first_rank != wanted.from_rank) continue;
    typename G::Move move(from, to);
    if constexpr (std::same_as<G, Chess>) {
      move = Chess::Move(from, to, wanted.promotion);
      if (castles && !pos.is_castling(move)) continue;
    } else if ((from == to) != (wanted.promotion == kFootman<G>)) {
      continue;
    }
    if (pos.is_legal(move)) moves.push_back(move);
  }
  return moves;
}

std::string to_san(const Diagram<Xiangqi>& pos, Xiangqi::Move move, int first_rank) {
  const auto type = pos.piece_on(move.from()).type();
  std::string text;
  if (type != kFootman<Xiangqi> || first_rank == 1)
    text = " PAEHCRK"[int(type)] + origin_of<Xiangqi>(pos, move, first_rank);
  else if (pos.captured(move) || move.from().file() != move.to().file())
    text = char('a' + move.from().file());
  append_target<Xiangqi>(text, pos, move, first_rank);
  if (xiangqi::is_promotion(move)) return text + "=P";
  Diagram<Xiangqi> next = pos;
  next.play(move);
  if (next.in_check()) text += next.has_legal_move() ? '+' : '#';
  return text;
}

[[gnu::flatten]] std::string to_san(const Position<Chess>& pos, Chess::Move move) {
  const auto letter = [](Chess::PieceType type) { return fen_letter<Chess>({Color::White, type}); };
  const auto type = pos.piece_on(move.from()).type();
  std::string text;
  if (pos.is_castling(move)) {
    text = move.to().file() > move.from().file() ? "O-O" : "O-O-O";
  } else {
    if (type != kFootman<Chess>) {
      text += letter(type);
      text += origin_of<Chess>(pos, move, 1);
    } else if (pos.captured(move)) {
      text += char('a' + move.from().file());
    }
    append_target<Chess>(text, pos, move, 1);
    if (move.promotion() != Chess::PieceType::None) text += {'=', letter(move.promotion())};
  }
  if (pos.gives_check(move)) text += pos.after(move).count_legal_moves() > 0 ? '+' : '#';
  return text;
}

template std::optional<SanMove<Xiangqi>> parse_san<Xiangqi>(std::string_view, bool);
template std::optional<SanMove<Chess>> parse_san<Chess>(std::string_view, bool);
template Candidates<Xiangqi> find_moves<Xiangqi>(const Diagram<Xiangqi>&, const SanMove<Xiangqi>&, int);
template Candidates<Chess> find_moves<Chess>(const Diagram<Chess>&, const SanMove<Chess>&, int);

}  // namespace chuhe
