#include "engine/eval/nnue/attack_features.h"

#include <algorithm>

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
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
#if defined(__SSE4_1__)
  return 1 - _mm_testz_si128(__m128i(a), __m128i(b));
#elif defined(__aarch64__)
  return int(vget_lane_u64(vreinterpret_u64_u32(vqmovn_u64(uint64x2_t(a & b))), 0) != 0);
#elif defined(__wasm_simd128__)
  return int(wasm_v128_any_true(v128_t(a & b)));
#else
  return int(bool(bitboard(a & b)));
#endif
}

/// The number of points, of a set that lies in one side's half.
template <Color Side>
int count_at_home(Points set) {
  return std::popcount(set[int(Side)]);
}

template <AttackKind Kind>
constexpr std::uint16_t attack_feature(int first, int second, int third) {
  constexpr AttackShape kShape = kAttackShapes[int(Kind)];
  constexpr int kFirst = first_attack_feature(int(Kind));
  assert(first < kShape[0] && second < kShape[1] && third < kShape[2]);
  return std::uint16_t(kFirst + (first * kShape[1] + second) * kShape[2] + third);
}

/// The strong types, as the inputs number them.
enum Strong : std::uint8_t { kHorse, kCannon, kChariot };

/// A horse, cannon or chariot.
struct StrongPiece {
  Points point;
  Points attacks;
  Points moves;
  Points pins;  // what it would attack with one piece fewer in the way
  xq::Square from;
  Strong type;
};

/// What one side attacks.
struct AttackMap {
  StrongPiece strong[6];
  const StrongPiece* strong_end;
  Points by_weak;     // soldiers, advisors and elephants
  Points by_cheaper;  // than a chariot
  Points all;
  int material;  // the numbers of chariots, cannons and horses, as digits in base 3
};

template <Color Us>
void map_attacks(const xq::Board& board, AttackMap& map) {
  using enum xq::PieceType;
  const xq::Bitboard occupied = board.occupied();
  const Points empty = ~points(occupied);
  const Points enemies = points(board.pieces(~Us));
  Points all = points(xq::soldier_attacks(Us, board.pieces(Us, Soldier)));
  xq::for_each_in_own_half(Us, board.pieces(Us, Advisor),
                           [&](xq::Square from) { all |= points(xq::advisor_attacks(from)); });
  xq::for_each_in_own_half(Us, board.pieces(Us, Elephant),
                           [&](xq::Square from) { all |= points(xq::elephant_attacks(from, occupied)); });
  map.by_weak = all;

  StrongPiece* next = map.strong;
  int material = 0;
  const auto add = [&](Strong type, xq::Square from, Points attacks, Points steps, Points pins) {
    *next++ = {points(xq::Bitboard::of(from)), attacks, (steps & empty) | (attacks & enemies), pins, from, type};
    all |= attacks;
    material += type == kChariot ? 9 : type == kCannon ? 3 : 1;
  };
  for (const xq::Square from : board.pieces(Us, Horse)) {
    const Points attacks = points(xq::horse_attacks(from, occupied));
    add(kHorse, from, attacks, attacks, Points{});
  }
  for (const xq::Square from : board.pieces(Us, Cannon)) {
    const xq::LineAttacks lines(from, occupied);
    add(kCannon, from, points(lines.cannon()), points(lines.chariot()),
        points(xq::LineAttacks(from, occupied & ~lines.chariot()).cannon()));
  }
  map.by_cheaper = all;
  for (const xq::Square from : board.pieces(Us, Chariot)) {
    const xq::LineAttacks lines(from, occupied);
    add(kChariot, from, points(lines.chariot()), points(lines.chariot()), points(lines.cannon()));
  }
  map.strong_end = next;
  map.all = all | points(xq::king_attacks(board.king(Us)));
  map.material = material;
}

/// Writes the inputs of one side.
template <Color Us>
class FeatureWriter {
  using enum xq::PieceType;

 public:
  FeatureWriter(const xq::Board& board, const AttackMap& ours, const AttackMap& theirs, std::uint16_t* out)
      : board_(board),
        ours_(ours),
        theirs_(theirs),
        out_(out),
        enemies_(points(board.pieces(~Us))),
        chariots_(points(board.pieces(Chariot))),
        minors_(points(board.pieces(Horse)) | points(board.pieces(Cannon))),
        weak_(points(board.pieces(Soldier)) | points(board.pieces(Advisor)) | points(board.pieces(Elephant))),
        king_(board.king(~Us)),
        escapes_(points(xq::king_attacks(king_)) & ~(enemies_ | ours.all)) {}

  /// Returns the end of what it wrote.
  std::uint16_t* write() {
    const xq::LineAttacks lines(king_, board_.occupied());
    const Points checking[] = {points(xq::horse_origins(king_, board_.occupied())), points(lines.cannon()),
                               points(lines.chariot())};
    const Points worth_a_pin = (chariots_ | minors_ | points(board_.pieces(King))) & enemies_;
    Points checks[3] = {};
    for (const StrongPiece* piece = ours_.strong; piece != ours_.strong_end; ++piece) {
      const Points safe = piece->moves & ~theirs_.all;
      write_piece(*piece, safe);
      if (meets(safe, checking[piece->type])) {
        write_check(piece->type, safe & checking[piece->type]);
        checks[piece->type] |= safe & checking[piece->type];
      }
      if (meets(piece->pins, worth_a_pin))
        for (const xq::Square target : bitboard(piece->pins & worth_a_pin)) write_pin(*piece, target);
    }
    write_king(checks[kHorse], checks[kChariot]);
    write_totals();
    return out_;
  }

 private:
  void write_piece(const StrongPiece& piece, Points safe) {
    const Points point = piece.point;
    const int attacker = meets(point, theirs_.all) + meets(point, theirs_.by_cheaper) + meets(point, theirs_.by_weak);
    const int defender = meets(point, ours_.all) + meets(point, ours_.by_cheaper);
    const int forward = count_at_home<~Us>(safe);
    *out_++ =
        attack_feature<AttackKind::Safety>(piece.type, attacker * 3 + defender, forward + count_at_home<Us>(safe));

    const Points loose = enemies_ & ~theirs_.all;
    const Points defended = enemies_ & theirs_.all;
    int hits = 0;
    for (const Points targets :
         {chariots_ & enemies_, minors_ & loose, minors_ & defended, weak_ & loose, weak_ & defended})
      hits = hits * 2 + meets(piece.attacks, targets);
    *out_++ = attack_feature<AttackKind::Activity>(piece.type, hits, std::min(forward, 7));
  }

  /// `checks` are the safe points from which the piece would give check.
  void write_check(Strong type, Points checks) {
    Points forked{};
    for (const xq::Square to : bitboard(checks)) {
      const xq::LineAttacks lines(to, board_.occupied());
      forked |= points(type == kHorse    ? xq::horse_attacks(to, board_.occupied())
                       : type == kCannon ? lines.cannon()
                                         : lines.chariot());
    }
    forked &= enemies_;
    const Points loose = forked & ~theirs_.all;
    const int kind = std::min(count_at_home<~Us>(escapes_), 2) * 4 + meets(checks, points(xq::file_of(king_))) * 2 +
                     meets(checks, enemies_);
    *out_++ = attack_feature<AttackKind::Check>(
        type, kind, meets(forked, chariots_) * 4 + meets(loose, minors_) * 2 + meets(loose, weak_));
  }

  /// Of the two pieces in a cannon's way, the one next to the target counts as pinned.
  void write_pin(const StrongPiece& pinner, xq::Square target) {
    const Points in_the_way = points(xq::between(pinner.from, target) & board_.occupied());
    const Points pinned = in_the_way & pinner.attacks;
    const xq::PieceType type = board_.piece_on(target).type();
    const int prize = type == King ? 3 : type == Chariot ? 2 : int(bitboard(theirs_.all).has(target));
    const int state = meets(pinned, ~enemies_) * 8 + meets(pinned, theirs_.all) * 4 + meets(pinned, ours_.by_weak) * 2 +
                      meets(in_the_way & ~pinned, ~enemies_);
    *out_++ = attack_feature<AttackKind::Pin>((pinner.type - kCannon) * 4 + prize,
                                              int(board_.piece_on(bitboard(pinned).first()).type()) - 1, state);
  }

  void write_king(Points horse_checks, Points chariot_checks) {
    const xq::Square our_king = board_.king(Us);
    const Points faced = points(xq::LineAttacks(our_king, board_.occupied()).chariot() & xq::file_of(our_king));
    const Points file = points(xq::file_of(king_));
    const Points rank = points(xq::rank_of(king_));
    const Points free = escapes_ & ~faced;
    *out_++ = attack_feature<AttackKind::King>(
        meets(points(xq::king_attacks(king_)), faced) * 2 + int(bitboard(file).has(our_king)),
        count_at_home<~Us>(free & rank) * 2 + meets(free, file),
        meets(horse_checks, horse_checks) * 4 + meets(chariot_checks, file) * 2 + meets(chariot_checks, rank));
  }

  /// Whether a chariot hangs, then how many horses and cannons, and how many weak pieces, as one number.
  int hanging(Points victims, const AttackMap& attacker, const AttackMap& defender) const {
    const Points loose = victims & attacker.all & ~defender.all;
    return meets(chariots_, loose | (victims & attacker.by_cheaper)) * 9 +
           std::min(count(minors_ & (loose | (victims & attacker.by_weak))), 2) * 3 + std::min(count(weak_ & loose), 2);
  }

  void write_totals() {
    const int undefended = count((chariots_ | minors_) & enemies_ & ~theirs_.all);
    *out_++ = attack_feature<AttackKind::Hanging>(std::min(undefended / 2, 2), hanging(enemies_, ours_, theirs_),
                                                  hanging(points(board_.pieces(Us)), theirs_, ours_));
    const Points soldiers = points(board_.pieces(Soldier));
    const int own_soldiers = count(soldiers & ~enemies_);
    *out_++ = attack_feature<AttackKind::Material>(ours_.material, theirs_.material,
                                                   std::clamp(own_soldiers - count(soldiers & enemies_), 0, 2));
    const auto invaders = [&](Points pieces) { return std::min(count_at_home<~Us>(pieces & ~enemies_), 3); };
    *out_++ = attack_feature<AttackKind::Invasion>(
        count_at_home<~Us>(points(board_.pieces(Advisor))) * 3 + count_at_home<~Us>(points(board_.pieces(Elephant))),
        own_soldiers, invaders(chariots_ | minors_) * 4 + invaders(soldiers));
  }

  const xq::Board& board_;
  const AttackMap& ours_;
  const AttackMap& theirs_;
  std::uint16_t* out_;
  Points enemies_;
  Points chariots_;  // of both sides, like the next two
  Points minors_;
  Points weak_;
  xq::Square king_;  // the enemy's
  Points escapes_;   // its safe moves
};

template <Color Us>
void add_features(const xq::Board& board, const AttackMap& ours, const AttackMap& theirs, AttackFeatures& features) {
  features.grow(FeatureWriter<Us>(board, ours, theirs, features.end()).write() - features.end());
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
