#pragma once

#include <algorithm>

#include "engine/eval/hce/terms.h"

namespace chuhe::engine::hce {
namespace xiangqi_terms {

using xiangqi::Bitboard;
using xiangqi::Board;
using xiangqi::PieceType;
using xiangqi::Square;

inline constexpr int kHalfBoard = 50;  // the board is symmetric, so files f-i share the weights of d-a

inline constexpr TermGroup kTempo{msg("tempo"), "", 0, 1};
inline constexpr TermGroup kMaterial{msg("material"), "piece type", kTempo.end(), 8};
/// The piece-square tables.
inline constexpr TermGroup kPsqt{msg("placement"), "piece type, rank and file a-e", kMaterial.end(), 7 * kHalfBoard, 5};
inline constexpr TermGroup kHorseMobility{msg("mobility of horses"), "moves", kPsqt.end(), 9};
inline constexpr TermGroup kCannonMobility{msg("mobility of cannons"), "moves", kHorseMobility.end(), 18};
inline constexpr TermGroup kChariotMobility{msg("mobility of chariots"), "moves", kCannonMobility.end(), 18};
inline constexpr TermGroup kConnectedSoldiers{msg("soldiers side by side across the river"), "", kChariotMobility.end(),
                                              1};
inline constexpr TermGroup kPin{msg("pin"), "the pinned piece's type", kConnectedSoldiers.end(), 8};
inline constexpr TermGroup kHollowCannon{msg("cannon facing the king"), "points between", kPin.end(), 9};
inline constexpr TermGroup kCannonOnLine{msg("cannon on the king's file, then rank"), "screens", kHollowCannon.end(),
                                         8};
inline constexpr TermGroup kOpenKingFile{msg("king on a file without own pieces"), "enemy chariots",
                                         kCannonOnLine.end(), 3};
inline constexpr TermGroup kDefenders{msg("defenders"), "advisors and elephants", kOpenKingFile.end(), 9};
inline constexpr TermGroup kAgainstNoAdvisor{msg("attacker per missing enemy advisor"), "type", kDefenders.end(), 8};
inline constexpr TermGroup kAgainstNoElephant{msg("attacker per missing enemy elephant"), "type",
                                              kAgainstNoAdvisor.end(), 8};
inline constexpr TermGroup kCannonMounts{msg("cannon per own advisor"), "", kAgainstNoElephant.end(), 1};
inline constexpr TermGroup kPalaceAttack{msg("attacks on the enemy palace"), "points", kCannonMounts.end(), 10};
inline constexpr TermGroup kInvaders{msg("force across the river"), "its lead over the force at home",
                                     kPalaceAttack.end(), 12};
inline constexpr TermGroup kHangingPiece{msg("attack on an unguarded piece"), "its type", kInvaders.end(), 8};
inline constexpr TermGroup kChariotThreat{msg("attack on a chariot by a lesser piece"), "", kHangingPiece.end(), 1};
inline constexpr int kTermCount = kChariotThreat.end();

inline constexpr TermGroup kGroups[] = {
    kTempo,        kMaterial,     kPsqt,         kHorseMobility, kCannonMobility, kChariotMobility,  kConnectedSoldiers,
    kPin,          kHollowCannon, kCannonOnLine, kOpenKingFile,  kDefenders,      kAgainstNoAdvisor, kAgainstNoElephant,
    kCannonMounts, kPalaceAttack, kInvaders,     kHangingPiece,  kChariotThreat};

/// Finds the terms of a position, and reports each to `Add`.
template <class Add>
class TermFinder {
 public:
  TermFinder(const Board& board, Add add) : board_(board), add_(add) {}

  void find(Color to_move, HceDetail detail) {
    add(to_move, kTempo[0]);
    for (const Color us : kColors) placement(us);
    if (detail == HceDetail::Placement) return;
    for (const Color us : kColors) mobility(us);
    if (detail == HceDetail::Mobility) return;
    for (const Color us : kColors) {
      lines_to_the_king(us);
      palace(us);
      threats(us);
    }
  }

 private:
  using enum PieceType;

  static constexpr ByColor<Bitboard> kPalaces = {
      xiangqi::points_where([](Square square) { return xiangqi::in_palace(Color::Red, square); }),
      xiangqi::points_where([](Square square) { return xiangqi::in_palace(Color::Black, square); })};

  void add(Color us, int term, int times = 1) { add_(term, us == Color::Red ? times : -times); }
  int type_on(Square square) const { return int(board_.piece_on(square).type()); }
  int count(Color color, PieceType type) const { return board_.pieces(color, type).count(); }

  void placement(Color us) {
    for (const Square square : board_.pieces(us)) {
      const int place = square.seen_by(us).rank() * 5 + std::min(square.file(), 8 - square.file());
      add(us, kMaterial[type_on(square)]);
      add(us, kPsqt[(type_on(square) - 1) * kHalfBoard + place]);
    }
  }

  /// Also gathers the points that `us` attacks.
  void mobility(Color us) {
    const Bitboard occupied = board_.occupied();
    Bitboard& lesser = lesser_attacks_[us];
    for (const Square from : board_.pieces(us, Soldier)) lesser |= xiangqi::soldier_attacks(us, from);
    add(us, kConnectedSoldiers[0], (lesser & board_.pieces(us, Soldier)).count());
    for (const Square from : board_.pieces(us, Advisor)) lesser |= xiangqi::advisor_attacks(from);
    for (const Square from : board_.pieces(us, Elephant)) lesser |= xiangqi::elephant_attacks(from, occupied);

    Bitboard soldier_cover;
    for (const Square from : board_.pieces(~us, Soldier)) soldier_cover |= xiangqi::soldier_attacks(~us, from);
    const Bitboard mobility_area = ~board_.pieces(us) & ~soldier_cover;
    for (const Square from : board_.pieces(us, Horse)) {
      const Bitboard attacks = xiangqi::horse_attacks(from, occupied);
      lesser |= attacks;
      add(us, kHorseMobility[(attacks & mobility_area).count()]);
    }
    for (const Square from : board_.pieces(us, Cannon)) {
      const xiangqi::LineAttacks lines(from, occupied);
      lesser |= lines.cannon();
      add(us, kCannonMobility[(lines.chariot() & ~occupied).count()]);
    }
    attacks_[us] = lesser | xiangqi::king_attacks(board_.king(us));
    for (const Square from : board_.pieces(us, Chariot)) {
      const Bitboard attacks = xiangqi::LineAttacks(from, occupied).chariot();
      attacks_[us] |= attacks;
      add(us, kChariotMobility[(attacks & mobility_area).count()]);
    }
  }

  void lines_to_the_king(Color us) {
    const Square king = board_.king(~us);
    const Bitboard sliders = board_.pieces(Chariot) | board_.pieces(Cannon) | board_.pieces(King);
    for (const Square slider : xiangqi::lines_of(king) & sliders & board_.pieces(us)) {
      const Bitboard path = xiangqi::between(king, slider);
      const int screens = (path & board_.occupied()).count();
      const bool cannon = board_.pieces(Cannon).has(slider);
      const bool on_file = slider.file() == king.file();
      if (cannon) add(us, kCannonOnLine[(on_file ? 0 : 4) + std::min(screens, 3)]);
      if (cannon && on_file && screens == 0) add(us, kHollowCannon[path.count()]);
      if (screens == (cannon ? 2 : 1))
        for (const Square pinned : path& board_.pieces(~us)) add(us, kPin[type_on(pinned)]);
    }
  }

  void palace(Color us) {
    add(us, kDefenders[count(us, Advisor) * 3 + count(us, Elephant)]);
    add(us, kCannonMounts[0], count(us, Cannon) * count(us, Advisor));
    if (!(xiangqi::file_of(board_.king(us)) & board_.pieces(us))) add(us, kOpenKingFile[count(~us, Chariot)]);
    for (const PieceType type : {Soldier, Horse, Cannon, Chariot}) {
      const Bitboard pieces = board_.pieces(us, type);
      const int attackers = (type == Soldier ? pieces & xiangqi::own_half(~us) : pieces).count();
      add(us, kAgainstNoAdvisor[int(type)], attackers * (2 - count(~us, Advisor)));
      add(us, kAgainstNoElephant[int(type)], attackers * (2 - count(~us, Elephant)));
    }
    add(us, kPalaceAttack[(attacks_[us] & kPalaces[~us]).count()]);

    const auto force = [&](Bitboard among) {
      return 2 * (among & board_.strong_pieces()).count() + (among & board_.pieces(Chariot)).count();
    };
    const Bitboard there = xiangqi::own_half(~us);
    const int invaders = force(board_.pieces(us) & there) + (board_.pieces(us, Soldier) & there).count();
    add(us, kInvaders[std::clamp(invaders - force(board_.pieces(~us) & there) / 2, 0, kInvaders.size - 1)]);
  }

  void threats(Color us) {
    for (const Square victim : attacks_[us] & board_.pieces(~us) & ~attacks_[~us])
      add(us, kHangingPiece[type_on(victim)]);
    add(us, kChariotThreat[0], (lesser_attacks_[us] & board_.pieces(~us, Chariot)).count());
  }

  const Board& board_;
  Add add_;
  ByColor<Bitboard> attacks_{};
  ByColor<Bitboard> lesser_attacks_{};  // not by chariot or king
};

}  // namespace xiangqi_terms

template <>
struct Terms<Xiangqi> {
  static constexpr auto& kGroups = xiangqi_terms::kGroups;
  static constexpr int kCount = xiangqi_terms::kTermCount;
  static constexpr TermGroup kMaterial = xiangqi_terms::kMaterial;
  static constexpr int kMaxPhase = 16;

  static int phase(const Position<Xiangqi>& pos) {
    return pos.board().strong_pieces().count() + pos.board().pieces(xiangqi::PieceType::Chariot).count();
  }
  static void find(const Position<Xiangqi>& pos, HceDetail detail, auto add) {
    xiangqi_terms::TermFinder(pos.board(), add).find(pos.side_to_move(), detail);
  }
};

}  // namespace chuhe::engine::hce
