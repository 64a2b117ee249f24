#include "engine/eval/nnue/attack_features.h"

#include <algorithm>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace chuhe::engine {
namespace {

namespace xq = xiangqi;

/// A bitboard in one vector register. Most of the work here is on whole sets, which then takes half the instructions.
using Points [[gnu::vector_size(16)]] = std::uint64_t;

constexpr Points points(xq::Bitboard set) { return Points{set.red, set.black}; }
xq::Bitboard bitboard(Points set) { return {set[0], set[1]}; }
int count(Points set) { return bitboard(set).count(); }

/// 1 if the sets share a point, else 0.
int meets(Points a, Points b) {
#ifdef __SSE4_1__
  return 1 - _mm_testz_si128(__m128i(a), __m128i(b));
#else
  return int(bool(bitboard(a & b)));
#endif
}

/// The number of points, of a set that lies in one side's half.
template <Color Side>
int count_at_home(Points set) {
  return std::popcount(set[int(Side)]);
}

template <Color Side>
constexpr xq::Bitboard kPalace = xq::points_where([](xq::Square point) { return xq::in_palace(Side, point); });

/// A point as one side sees it, folded onto the left half: rank * 5 + file.
constexpr auto kFoldedPoints = [] {
  ByColor<xq::BySquare<std::uint8_t>> table{};
  for (const Color side : kColors)
    for (const xq::Square point : xq::Square::all())
      table[side][point] = point.seen_by(side).rank() * 5 + std::min(point.file(), point.mirrored().file());
  return table;
}();

template <AttackKind Kind>
constexpr std::uint16_t attack_feature(int first, int second, int third) {
  constexpr AttackShape kShape = kAttackShapes[int(Kind)];
  constexpr int kFirst = first_attack_feature(int(Kind));
  assert(first < kShape[0] && second < kShape[1] && third < kShape[2]);
  return std::uint16_t(kFirst + (first * kShape[1] + second) * kShape[2] + third);
}

/// A horse, cannon or chariot.
struct StrongPiece {
  Points point;
  Points attacks;
  Points moves;
  std::size_t type;  // 0 to 2
};

/// What one side attacks.
struct AttackMap {
  StrongPiece strong[6];
  const StrongPiece* strong_end;
  Points soldiers;
  Points horses;
  Points cannons;
  Points chariots;
  Points cannon_moves;   // without captures
  Points by_cheaper[3];  // than each type of strong piece
  Points all;
};

template <Color Us>
void map_attacks(const xq::Board& board, AttackMap& map) {
  using enum xq::PieceType;
  const xq::Bitboard occupied = board.occupied();
  const Points empty = ~points(occupied);
  const Points not_own = ~points(board.pieces(Us));
  const Points soldiers = points(xq::soldier_attacks(Us, board.pieces(Us, Soldier)));
  Points weak = soldiers;
  xq::for_each_in_own_half(Us, board.pieces(Us, Advisor),
                           [&](xq::Square from) { weak |= points(xq::advisor_attacks(from)); });
  xq::for_each_in_own_half(Us, board.pieces(Us, Elephant),
                           [&](xq::Square from) { weak |= points(xq::elephant_attacks(from, occupied)); });
  StrongPiece* next = map.strong;
  Points horses{};
  for (const xq::Square from : board.pieces(Us, Horse)) {
    const Points attacks = points(xq::horse_attacks(from, occupied));
    *next++ = {points(xq::Bitboard::of(from)), attacks, attacks & not_own, 0};
    horses |= attacks;
  }
  Points cannons{};
  Points cannon_moves{};
  for (const xq::Square from : board.pieces(Us, Cannon)) {
    const xq::LineAttacks lines(from, occupied);
    const Points attacks = points(lines.cannon());
    const Points quiet = points(lines.chariot()) & empty;
    *next++ = {points(xq::Bitboard::of(from)), attacks, quiet | (attacks & not_own & ~empty), 1};
    cannons |= attacks;
    cannon_moves |= quiet;
  }
  Points chariots{};
  for (const xq::Square from : board.pieces(Us, Chariot)) {
    const Points attacks = points(xq::LineAttacks(from, occupied).chariot());
    *next++ = {points(xq::Bitboard::of(from)), attacks, attacks & not_own, 2};
    chariots |= attacks;
  }
  map.strong_end = next;
  map.soldiers = soldiers;
  map.horses = horses;
  map.cannons = cannons;
  map.chariots = chariots;
  map.cannon_moves = cannon_moves;
  map.by_cheaper[0] = map.by_cheaper[1] = weak;
  map.by_cheaper[2] = weak | horses | cannons;
  map.all = weak | horses | cannons | chariots | points(xq::king_attacks(board.king(Us)));
}

/// Writes the inputs of our pieces, and returns their end.
template <Color Us>
std::uint16_t* write_piece_features(const xq::Board& board, const AttackMap& ours, const AttackMap& theirs,
                                    std::uint16_t* out) {
  using enum xq::PieceType;
  const auto of_type = [&](xq::PieceType type) { return points(board.pieces(type)); };
  const Points enemies = points(board.pieces(~Us));
  const Points minors = (of_type(Horse) | of_type(Cannon)) & enemies;
  const Points guards = (of_type(Advisor) | of_type(Elephant)) & enemies;
  const Points weak = of_type(Advisor) | of_type(Elephant) | of_type(Soldier);
  const Points targets[] = {of_type(Chariot) & enemies, minors & ~theirs.all, minors & theirs.all,
                            weak & enemies & ~theirs.all, guards & theirs.all};

  for (const StrongPiece* piece = ours.strong; piece != ours.strong_end; ++piece) {
    const int type = int(piece->type);
    const int attacked = meets(piece->point, theirs.all) + meets(piece->point, theirs.by_cheaper[piece->type]);
    const Points safe = piece->moves & ~theirs.all;
    const int forward = count_at_home<~Us>(safe);
    int hits = 0;
    for (const Points target : targets) hits = hits * 2 + meets(piece->attacks, target);
    *out++ = attack_feature<AttackKind::Safety>(type, attacked * 2 + meets(piece->point, ours.all),
                                                forward + count_at_home<Us>(safe));
    *out++ = attack_feature<AttackKind::Activity>(type, hits, std::min(forward, 7));
  }

  for (const xq::Square victim : bitboard(weak & ~enemies & theirs.all)) {
    const Points point = points(xq::Bitboard::of(victim));
    const int attacker = meets(point, theirs.by_cheaper[2]) + meets(point, theirs.by_cheaper[0]);
    *out++ = attack_feature<AttackKind::Victim>(int(board.piece_on(victim).type()) - 1,
                                                attacker * 2 + meets(point, ours.all), kFoldedPoints[Us][victim]);
  }
  return out;
}

/// Writes the inputs of our attack on the enemy king, and returns their end.
template <Color Us>
std::uint16_t* write_king_features(const xq::Board& board, const AttackMap& ours, const AttackMap& theirs,
                                   std::uint16_t* out) {
  using enum xq::PieceType;
  const xq::Bitboard occupied = board.occupied();
  const xq::Bitboard own = board.pieces(Us);
  const xq::Square king = board.king(~Us);
  const xq::LineAttacks lines(king, occupied);
  int safe = 0;
  int unsafe = 0;
  for (const Points checks :
       {points(xq::horse_origins(king, occupied)) & ours.horses & ~points(own),
        points(lines.cannon()) & ours.cannon_moves, points(lines.chariot()) & ours.chariots & ~points(own)}) {
    safe = safe * 3 + std::min(count(checks & ~theirs.all), 2);
    unsafe = unsafe * 2 + meets(checks, theirs.all);
  }
  const Points neighbours = points(xq::king_attacks(king));
  const int escapes = count_at_home<~Us>(neighbours & ~(points(board.pieces(~Us)) | ours.all));
  const int folded = kFoldedPoints[~Us][king];
  const auto reach = [](Points attacks, int most) {
    return std::min(count_at_home<~Us>(attacks & points(kPalace<~Us>)), most);
  };
  *out++ = attack_feature<AttackKind::Checks>(std::min(escapes, 2), safe, unsafe);
  *out++ = attack_feature<AttackKind::Palace>(0, reach(ours.soldiers, 2) * 3 + reach(ours.horses, 2),
                                              reach(ours.cannons, 3) * 4 + reach(ours.chariots, 3));
  *out++ = attack_feature<AttackKind::King>(folded / 5 * 2 + folded % 5 - 3, escapes,
                                            count_at_home<~Us>(neighbours & ours.all));

  for (const xq::Square from : xq::lines_of(king) & own & (board.pieces(Cannon) | board.pieces(Chariot))) {
    const xq::Bitboard between = xq::between(from, king) & occupied;
    // The piece next to the king is the one that is pinned, or that screens a cannon.
    const xq::Bitboard nearest = between & lines.chariot();
    const int line = int(board.piece_on(from).type() == Chariot) * 2 + int(xq::rank_of(king).has(from));
    *out++ = attack_feature<AttackKind::Line>(
        line, std::min((between & own).count(), 3) * 4 + std::min((between & ~own).count(), 3),
        nearest ? int(board.piece_on(nearest.first()).type()) : 0);
  }
  return out;
}

template <Color Us>
void add_features(const xq::Board& board, const AttackMap& ours, const AttackMap& theirs, AttackFeatures& features) {
  std::uint16_t* end = write_piece_features<Us>(board, ours, theirs, features.end());
  features.grow(write_king_features<Us>(board, ours, theirs, end) - features.end());
}

[[gnu::flatten]] void find_on_any_processor(const xq::Board& board, ByColor<AttackFeatures>& features) {
  AttackMap red;
  AttackMap black;
  map_attacks<Color::Red>(board, red);
  map_attacks<Color::Black>(board, black);
  add_features<Color::Red>(board, red, black, features[Color::Red]);
  add_features<Color::Black>(board, black, red, features[Color::Black]);
}

#ifdef __x86_64__
/// The same code in fewer instructions.
[[gnu::flatten, gnu::target("avx2,bmi,bmi2")]] void find_with_avx2(const xq::Board& board,
                                                                   ByColor<AttackFeatures>& features) {
  find_on_any_processor(board, features);
}
#endif

}  // namespace

void find_attack_features(const xq::Board& board, ByColor<AttackFeatures>& features) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2"))
    return find_with_avx2(board, features);
#endif
  find_on_any_processor(board, features);
}

}  // namespace chuhe::engine
