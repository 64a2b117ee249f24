#pragma once

#include <algorithm>

#include "engine/eval/nnue/features.h"
#include "engine/search/policy/tactics.h"
#include "engine/search/score.h"

// The policy network's features. Each is the number of a row of weights. The search and the trainer both use these.
namespace chuhe::engine {

/// What the search knows of a node, beside its position.
struct NodeFacts {
  int depth;
  Score static_eval;
  Score eval;  ///< the TT score, where that is a better guess
  Score alpha;
  bool pv_node;
  bool cut_node;
  bool improving;
  bool has_tt_move;
  bool tt_pv;
  bool excludes_move;
  int last_moved = -1;  ///< the index of the point where this side's last move ended, or -1
};

/// What the search knows of a move only when its turn comes.
struct TurnFacts {
  int number;
  Score shortfall;  ///< of the best move so far, below alpha
  bool quiet;
  bool gives_check;
  bool refutation;
};

/// Gives the features of one node, which is not in check, and of its moves.
class PolicyFeatures {
  static constexpr int kPlacements = kFeatures<Xiangqi>.count;
  static constexpr int kScores = 32;
  static constexpr int kDepths = 8;
  static constexpr int kNumbers = 10;

  // The first row of each kind.
  static constexpr int kContested = 0;
  static constexpr int kLastTarget = kContested + 2 * kPlacements;
  static constexpr int kLastOrigin = kLastTarget + kPlacements;
  static constexpr int kLead = kLastOrigin + Xiangqi::Square::kCount;
  static constexpr int kNodeType = kLead + kDepths * kScores;
  static constexpr int kEval = kNodeType + 64;
  static constexpr int kTtGain = kEval + kScores;
  static constexpr int kTarget = kTtGain + kScores;
  static constexpr int kOrigin = kTarget + kPlacements / 2;
  static constexpr int kVictim = kOrigin + kPlacements / 2;
  static constexpr int kSafety = kVictim + 7 * 8;
  static constexpr int kAttacks = kSafety + 7 * 128;
  static constexpr int kDefence = kAttacks + 7 * 64;
  static constexpr int kLines = kDefence + 7 * 32;
  static constexpr int kTurn = kLines + 7 * 256;
  static constexpr int kShortfall = kTurn + 8 * kNumbers;

 public:
  /// The node's rows come before those of the moves.
  static constexpr int kNodeRows = kTarget;
  static constexpr int kRows = kShortfall + kScores;

  using OfNode = FixedVector<std::uint16_t, kMaxPieces + 6>;
  using OfMove = std::array<int, 6>;
  using OfTurn = std::array<int, 2>;

  /// What the moves of one piece share. The numbers are the first rows of their kinds.
  struct Mover {
    Xiangqi::Square from;
    xiangqi::PieceType type;
    const std::uint16_t* placements;  ///< by point
    int safety;
    int attacks;
    int defence;
    int lines;
  };

  PolicyFeatures(const Position<Xiangqi>& pos, const Threats<Xiangqi>& threats, const NodeFacts& facts)
      : pos_(pos),
        threats_(threats),
        facts_(facts),
        perspective_(Perspective::of(pos.side_to_move(), pos.board().king(pos.side_to_move()))),
        tactics_(pos, threats) {}

  OfNode of_node() const {
    const xiangqi::Bitboard ours = pos_.board().pieces(pos_.side_to_move());
    const xiangqi::Bitboard theirs = pos_.board().occupied() ^ ours;
    const xiangqi::Bitboard defended = (ours & tactics_.covered()) | (theirs & threats_.all());
    OfNode rows;
    for (const auto point : (ours & threats_.all()) | (theirs & tactics_.covered()))
      rows.push_back(kContested + 2 * placement(pos_.piece_on(point), point) + int(defended.has(point)));
    if (const Xiangqi::Move last = pos_.last_move()) {
      const Xiangqi::Square origin = last.from().seen_by(perspective_.side);
      rows.push_back(kLastTarget + placement(pos_.piece_on(last.to()), last.to()));
      rows.push_back(kLastOrigin + (perspective_.mirrored ? origin.mirrored() : origin).index());
    }
    rows.push_back(kLead + (std::min(facts_.depth, kDepths) - 1) * kScores + bucket(facts_.static_eval - facts_.alpha));
    rows.push_back(kNodeType + bits(facts_.pv_node, facts_.cut_node, facts_.improving, facts_.has_tt_move, facts_.tt_pv,
                                    facts_.excludes_move));
    rows.push_back(kEval + bucket(facts_.static_eval / 4));
    rows.push_back(kTtGain + bucket(facts_.eval - facts_.static_eval));
    return rows;
  }

  [[gnu::always_inline]] Mover mover(Xiangqi::Square from) const {
    using enum Tactics::Bit;
    const Xiangqi::Piece piece = pos_.piece_on(from);
    const int type = int(piece.type()) - 1;
    const unsigned code = tactics_.code(piece.type(), from);
    const xiangqi::Bitboard others_hanging = tactics_.hanging() & ~xiangqi::Bitboard::of(from);
    const int defence = bits(bool(others_hanging & pos_.board().strong_pieces()), bool(others_hanging),
                             facts_.last_moved == from.index());
    return {.from = from,
            .type = piece.type(),
            .placements = kFeatures<Xiangqi>.indices[perspective_.index()][piece.index()],
            .safety =
                kSafety + type * 128 + int(tactics_.covered().has(from)) * 32 + field(code, kAttackedByCheaper, 2) * 8,
            .attacks = kAttacks + type * 64,
            .defence = kDefence + type * 32 + defence * 4,
            .lines = kLines + type * 256 + field(code, kBeforeOurKing, 4) * 16};
  }

  [[gnu::always_inline]] OfMove of_quiet_move(const Mover& mover, Xiangqi::Square to) const {
    using enum Tactics::Bit;
    const unsigned code = tactics_.code(mover.type, to);
    return {kTarget + mover.placements[to.index()],
            kOrigin + mover.placements[mover.from.index()],
            mover.safety + field(code, kDefended, 3),
            mover.attacks + field(code, kChecks, 5) + field(code, kScreensCannon, 1) * 32,
            mover.defence + field(code, kDefendsHanging, 1) + field(code, kBlocksAttack, 1) * 2,
            mover.lines + field(code, kBeforeOurKing, 4)};
  }

  /// A capture has rows of its own for the victim, and for its safety.
  [[gnu::always_inline]] OfMove of_move(Xiangqi::Move move) const {
    const Mover piece = mover(move.from());
    OfMove rows = of_quiet_move(piece, move.to());
    if (const Xiangqi::Piece victim = pos_.captured(move)) {
      rows[1] = kVictim + (int(piece.type) - 1) * 8 + int(victim.type());
      rows[2] += 64;
    }
    return rows;
  }

  static OfTurn of_turn(const TurnFacts& turn) {
    static constexpr std::uint8_t kNumberBuckets[] = {0, 0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 8};
    const int number = turn.number < 28 ? kNumberBuckets[std::min(turn.number, 20)] : kNumbers - 1;
    return {kTurn + bits(turn.quiet, turn.gives_check, turn.refutation) * kNumbers + number,
            kShortfall + bucket(turn.number == 1 ? -kInfinite : turn.shortfall)};
  }

 private:
  static int field(unsigned code, int first, int count) { return int(code >> first) & ((1 << count) - 1); }
  template <class... Flags>
  static int bits(Flags... flags) {
    int value = 0;
    ((value = 2 * value + int(flags)), ...);
    return value;
  }
  /// By the square root, so that small scores are told apart best.
  static int bucket(Score score) {
    static constexpr auto kRoots = [] {
      std::array<std::uint8_t, 600> roots{};
      for (int value = 0, root = 0; value < int(roots.size()); ++value)
        roots[value] = std::uint8_t(root += int(5 * (root + 1) * (root + 1) <= 2 * value));
      return roots;
    }();
    static_assert(kRoots.back() == kScores / 2 - 1);
    const int root = kRoots[std::min(std::abs(score), int(kRoots.size()) - 1)];
    return score < 0 ? kScores / 2 - 1 - root : kScores / 2 + root;
  }
  int placement(Xiangqi::Piece piece, Xiangqi::Square point) const {
    return kFeatures<Xiangqi>(perspective_, {piece, point});
  }

  const Position<Xiangqi>& pos_;
  const Threats<Xiangqi>& threats_;
  NodeFacts facts_;
  Perspective perspective_;
  Tactics tactics_;
};

}  // namespace chuhe::engine
