#pragma once

#include <algorithm>
#include <cstdlib>

#include "engine/eval/hce/terms.h"

namespace chuhe::engine::hce {
namespace chess_terms {

using chess::Bitboard;
using chess::PieceType;
using chess::Square;
using chess::Squares;

inline constexpr int kHalfBoard = 32;  // files e-h share the weights of d-a

inline constexpr TermGroup kTempo{msg("tempo"), "", 0, 1};
inline constexpr TermGroup kMaterial{msg("material"), "piece type", kTempo.end(), 7};
/// The piece-square tables.
inline constexpr TermGroup kPsqt{msg("placement"), "piece type, rank and file a-d", kMaterial.end(), 6 * kHalfBoard, 4};
// A linear term beneath the tables that follow, since rare move counts have too few games to be tuned alone.
inline constexpr TermGroup kMobility{msg("mobility"), "piece type, for each move", kPsqt.end(), 7};
inline constexpr TermGroup kKnightMobility{msg("mobility of knights"), "moves", kMobility.end(), 9};
inline constexpr TermGroup kBishopMobility{msg("mobility of bishops"), "moves", kKnightMobility.end(), 14};
inline constexpr TermGroup kRookMobility{msg("mobility of rooks"), "moves", kBishopMobility.end(), 15};
inline constexpr TermGroup kQueenMobility{msg("mobility of queens"), "pairs of moves", kRookMobility.end(), 14};
inline constexpr TermGroup kDoubled{msg("doubled pawns"), "", kQueenMobility.end(), 1};
inline constexpr TermGroup kIsolated{msg("isolated pawns"), "closed or open file", kDoubled.end(), 2};
inline constexpr TermGroup kBackward{msg("backward pawns"), "closed or open file", kIsolated.end(), 2};
inline constexpr TermGroup kSupported{msg("supported pawns"), "rank", kBackward.end(), 8};
inline constexpr TermGroup kPhalanx{msg("pawns side by side"), "rank", kSupported.end(), 8};
inline constexpr TermGroup kPassed{msg("passed pawns"), "rank", kPhalanx.end(), 8};
inline constexpr TermGroup kFreePassed{msg("passed pawns that can advance"), "rank", kPassed.end(), 8};
inline constexpr TermGroup kPassedKingDistance{msg("kings' race to a passed pawn"), "rank, for each step",
                                               kFreePassed.end(), 8};
inline constexpr TermGroup kUnstoppable{msg("a pawn that the king cannot catch"), "", kPassedKingDistance.end(), 1};
inline constexpr TermGroup kBishopPair{msg("bishop pair"), "", kUnstoppable.end(), 1};
inline constexpr TermGroup kBadBishop{msg("own pawns on a bishop's colour"), "", kBishopPair.end(), 1};
inline constexpr TermGroup kOutpost{msg("outposts"), "knight or bishop", kBadBishop.end(), 2};
inline constexpr TermGroup kRookFile{msg("rooks on open files"), "half or fully open", kOutpost.end(), 2};
inline constexpr TermGroup kShelter{msg("king's shelter"), "rank of own pawn on each of three files", kRookFile.end(),
                                    8};
inline constexpr TermGroup kStorm{msg("pawn storm"), "rank of enemy pawn on each of three files", kShelter.end(), 8};
inline constexpr TermGroup kKingAttack{msg("attack on the king"), "points, and their square with a queen", kStorm.end(),
                                       2};
inline constexpr TermGroup kSafeCheck{msg("safe checks"), "piece type", kKingAttack.end(), 7};
inline constexpr TermGroup kPawnThreat{msg("attack by a pawn"), "the victim's type", kSafeCheck.end(), 7};
inline constexpr TermGroup kMinorThreat{msg("attack by a minor piece"), "the victim's type", kPawnThreat.end(), 7};
inline constexpr TermGroup kRookThreat{msg("attack by a rook"), "the victim's type", kMinorThreat.end(), 7};
inline constexpr TermGroup kHangingPiece{msg("attack on an unguarded piece"), "", kRookThreat.end(), 1};

inline constexpr TermGroup kGroups[] = {kTempo,          kMaterial,       kPsqt,         kMobility,
                                        kKnightMobility, kBishopMobility, kRookMobility, kQueenMobility,
                                        kDoubled,        kIsolated,       kBackward,     kSupported,
                                        kPhalanx,        kPassed,         kFreePassed,   kPassedKingDistance,
                                        kUnstoppable,    kBishopPair,     kBadBishop,    kOutpost,
                                        kRookFile,       kShelter,        kStorm,        kKingAttack,
                                        kSafeCheck,      kPawnThreat,     kMinorThreat,  kRookThreat,
                                        kHangingPiece};

constexpr Bitboard adjacent_files(Bitboard squares) {
  return (squares << 1 & ~chess::kFileA) | (squares & ~chess::kFileA) >> 1;
}
constexpr Bitboard file_mask(int file) { return chess::kFileA << file; }

/// The squares and all those in front of them.
constexpr Bitboard forward_fill(Color color, Bitboard squares) {
  for (const int shift : {8, 16, 32}) squares |= color == Color::White ? squares << shift : squares >> shift;
  return squares;
}

/// Finds the terms of a position, and reports each to `Add`.
template <class Add>
class TermFinder {
 public:
  TermFinder(const Position<Chess>& pos, Add add) : pos_(pos), add_(add) {}

  void find(HceDetail detail) {
    add(pos_.side_to_move(), kTempo[0]);
    for (const Color us : kColors) placement(us);
    if (detail == HceDetail::Placement) return;
    for (const Color us : kColors) attacks_[us][Pawn] = adjacent_files(chess::forward(us, pawns(us)));
    for (const Color us : kColors) mobility(us);
    if (detail == HceDetail::Mobility) return;
    for (const Color us : kColors) {
      pawn_structure(us);
      bishops_and_rooks(us);
      king_shelter(us);
      king_attack(us);
      threats(us);
    }
  }

 private:
  using enum PieceType;

  void add(Color us, int term, int times = 1) { add_(term, us == Color::White ? times : -times); }
  Bitboard pawns(Color color) const { return pos_.pieces(color, Pawn); }
  Bitboard all_attacks(Color color) const { return attacks_[color][None]; }
  int type_on(Square square) const { return int(pos_.piece_on(square).type()); }

  Bitboard attacks_of(PieceType type, Square from) const {
    if (type == Knight) return chess::knight_attacks(from);
    return (type != Rook ? chess::bishop_attacks(from, pos_.occupied()) : 0) |
           (type != Bishop ? chess::rook_attacks(from, pos_.occupied()) : 0);
  }

  void placement(Color us) {
    for (const Square square : Squares{pos_.pieces(us)}) {
      const int place = square.seen_by(us).rank() * 4 + std::min(square.file(), 7 - square.file());
      add(us, kMaterial[type_on(square)]);
      add(us, kPsqt[(type_on(square) - 1) * kHalfBoard + place]);
    }
  }

  /// Also gathers what `us` attacks.
  void mobility(Color us) {
    const Bitboard mobility_area = ~(pawns(us) | pos_.pieces(us, King) | attacks_[~us][Pawn]);
    const Bitboard ring = chess::king_attacks(pos_.king(~us));
    const Bitboard zone = ring | chess::forward(~us, ring);
    const auto count_moves = [&](PieceType type, const TermGroup& group, int shift) {
      for (const Square from : Squares{pos_.pieces(us, type)}) {
        const Bitboard attacks = attacks_of(type, from);
        attacks_[us][type] |= attacks;
        king_zone_attacks_[us] += std::popcount(attacks & zone);
        add(us, kMobility[int(type)], std::popcount(attacks & mobility_area));
        add(us, group[std::popcount(attacks & mobility_area) >> shift]);
      }
      attacks_[us][None] |= attacks_[us][type];
    };
    attacks_[us][None] = attacks_[us][Pawn] | chess::king_attacks(pos_.king(us));
    count_moves(Knight, kKnightMobility, 0);
    count_moves(Bishop, kBishopMobility, 0);
    count_moves(Rook, kRookMobility, 0);
    count_moves(Queen, kQueenMobility, 1);
  }

  void pawn_structure(Color us) {
    const Bitboard before_enemy = forward_fill(~us, chess::forward(~us, pawns(~us)));
    const Bitboard behind_own = forward_fill(~us, chess::forward(~us, pawns(us)));
    const Bitboard supportable = forward_fill(us, adjacent_files(pawns(us)));
    add(us, kDoubled[0], std::popcount(pawns(us) & behind_own));
    for (const Square square : Squares{pawns(us)}) {
      const Bitboard pawn = chess::bit(square);
      const int rank = square.seen_by(us).rank();
      const int open = int(!(pawn & before_enemy));
      if (!(adjacent_files(file_mask(square.file())) & pawns(us)))
        add(us, kIsolated[open]);
      else if (!(pawn & supportable) && (chess::forward(us, pawn) & attacks_[~us][Pawn]))
        add(us, kBackward[open]);
      if (pawn & attacks_[us][Pawn]) add(us, kSupported[rank]);
      if (pawn & adjacent_files(pawns(us))) add(us, kPhalanx[rank]);
      if (!(pawn & (before_enemy | adjacent_files(before_enemy) | behind_own))) passed_pawn(us, square);
    }
  }

  void passed_pawn(Color us, Square square) {
    const int rank = square.seen_by(us).rank();
    const Bitboard step = chess::forward(us, chess::bit(square));
    const Square next = chess::first(step);
    add(us, kPassed[rank]);
    if (!(step & (pos_.occupied() | all_attacks(~us)))) add(us, kFreePassed[rank]);
    add(us, kPassedKingDistance[rank], king_steps(pos_.king(~us), next) - king_steps(pos_.king(us), next));
    const bool only_pawns = pos_.pieces(~us) == (pawns(~us) | pos_.pieces(~us, King));
    const int chase = king_steps(pos_.king(~us), Square::at(square.file(), 7).seen_by(us));
    if (only_pawns && chase - int(pos_.side_to_move() != us) > std::min(7 - rank, 5)) add(us, kUnstoppable[0]);
  }

  void bishops_and_rooks(Color us) {
    const Bitboard bishops = pos_.pieces(us, Bishop);
    if ((bishops & chess::kDarkSquares) && (bishops & ~chess::kDarkSquares)) add(us, kBishopPair[0]);
    for (const Bitboard shade : {chess::kDarkSquares, ~chess::kDarkSquares})
      if (bishops & shade) add(us, kBadBishop[0], std::popcount(pawns(us) & shade));
    const Bitboard outposts =
        forward_fill(us, chess::rank_bits(us, 3)) & attacks_[us][Pawn] & ~forward_fill(~us, attacks_[~us][Pawn]);
    add(us, kOutpost[0], std::popcount(outposts & pos_.pieces(us, Knight)));
    add(us, kOutpost[1], std::popcount(outposts & bishops));
    for (const Square rook : Squares{pos_.pieces(us, Rook)})
      if (const Bitboard file = file_mask(rook.file()); !(file & pawns(us)))
        add(us, kRookFile[int(!(file & pawns(~us)))]);
  }

  /// Pawn shelter and pawn storm. Rank 0 stands for no pawn.
  void king_shelter(Color us) {
    const Square king = pos_.king(us);
    const Bitboard ahead = forward_fill(us, chess::rank_bits(Color::White, king.rank()));
    const auto nearest_rank = [&](Bitboard found) {
      return !found ? 0 : (us == Color::White ? std::countr_zero(found) : std::countl_zero(found)) / 8;
    };
    const int middle = std::clamp(king.file(), 1, 6);
    for (int file = middle - 1; file <= middle + 1; ++file) {
      add(us, kShelter[nearest_rank(pawns(us) & ahead & file_mask(file))]);
      add(us, kStorm[nearest_rank(pawns(~us) & ahead & file_mask(file))]);
    }
  }

  void king_attack(Color us) {
    add(us, kKingAttack[0], king_zone_attacks_[us]);
    if (pos_.pieces(us, Queen))
      add(us, kKingAttack[1], std::min(king_zone_attacks_[us] * king_zone_attacks_[us] / 8, 40));
    const Bitboard safe = ~all_attacks(~us) & ~pos_.pieces(us);
    for (const PieceType type : {Knight, Bishop, Rook, Queen})
      if (attacks_[us][type] & safe & attacks_of(type, pos_.king(~us))) add(us, kSafeCheck[int(type)]);
  }

  void threats(Color us) {
    const Bitboard victims = pos_.pieces(~us) & ~pos_.pieces(King);
    const Bitboard unshielded = victims & ~(pawns(~us) & attacks_[~us][Pawn]);
    for (const Square victim : Squares{victims & attacks_[us][Pawn]}) add(us, kPawnThreat[type_on(victim)]);
    for (const Square victim : Squares{unshielded & (attacks_[us][Knight] | attacks_[us][Bishop])})
      add(us, kMinorThreat[type_on(victim)]);
    for (const Square victim : Squares{unshielded & attacks_[us][Rook]}) add(us, kRookThreat[type_on(victim)]);
    add(us, kHangingPiece[0], std::popcount(victims & all_attacks(us) & ~all_attacks(~us)));
  }

  const Position<Chess>& pos_;
  Add add_;
  ByColor<chess::ByType<Bitboard>> attacks_{};  // [None] has the attacks of all types
  ByColor<int> king_zone_attacks_{};            // attacks on the squares around the enemy king
};

}  // namespace chess_terms

template <>
struct Terms<Chess> {
  static constexpr auto& kGroups = chess_terms::kGroups;
  static constexpr int kCount = chess_terms::kHangingPiece.end();
  static constexpr TermGroup kMaterial = chess_terms::kMaterial;
  static constexpr int kMaxPhase = 24;

  static int phase(const Position<Chess>& pos) {
    using enum chess::PieceType;
    return std::min(std::popcount(pos.pieces(Knight) | pos.pieces(Bishop)) + 2 * std::popcount(pos.pieces(Rook)) +
                        4 * std::popcount(pos.pieces(Queen)),
                    kMaxPhase);
  }
  static void find(const Position<Chess>& pos, HceDetail detail, auto add) {
    chess_terms::TermFinder(pos, add).find(detail);
  }
};

}  // namespace chuhe::engine::hce
