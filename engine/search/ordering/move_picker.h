#pragma once

#include <array>
#include <limits>

#include "engine/search/ordering/check_squares.h"
#include "engine/search/ordering/histories.h"
#include "engine/search/parameters.h"
#include "engine/search/policy/lazy_policy.h"

namespace chuhe::engine {

/// Moves with scores, picked best first. Most nodes pick only a few, so they are never sorted.
template <Game G>
class ScoredMoves {
 public:
  using Move = typename G::Move;

  MoveList<G> moves;

  template <class Scorer>
  void score_all(Scorer scorer) {
    const int count = int(moves.size());
    int best = kNone;
    for (int i = 0; i < count; ++i) best = std::max(best, scores_[i] = scorer(moves[i]) * 256 + (255 - i));
    best_ = best;
    padded_ = (count + kLanes - 1) / kLanes * kLanes;
    std::fill_n(scores_ + count, kLanes, kNone);
  }

  /// The move that is picked next, or none.
  Move best() const { return best_ == kNone ? Move() : moves[index_of(best_)]; }

  Move pick_best() {
    if (best_ == kNone) return {};
    picked_ = best_;
    // No two scores are equal, so the next is the highest below this one.
    int best[kLanes] = {kNone, kNone, kNone, kNone};
    for (int i = 0; i < padded_; i += kLanes)
      for (int lane = 0; lane < kLanes; ++lane)
        best[lane] = std::max(best[lane], scores_[i + lane] < picked_ ? scores_[i + lane] : kNone);
    best_ = std::max(std::max(best[0], best[1]), std::max(best[2], best[3]));
    return moves[index_of(picked_)];
  }

  /// The score of the move picked last.
  int picked_score() const { return picked_ >> 8; }

 private:
  static constexpr int kLanes = 4;
  static constexpr int kNone = std::numeric_limits<int>::min();

  /// The index is in a score's low byte, so that a plain maximum, which vectorises, finds the move.
  static int index_of(int score) { return 255 - (score & 255); }

  int best_ = kNone;
  int padded_ = 0;
  int picked_ = 0;
  int scores_[G::kMaxMoves + kLanes];
};

/// Staged move ordering: the TT move, good captures, killers and the counter-move, quiet moves by history and policy,
/// and bad captures. Each kind is generated only when it is reached. All moves are legal.
template <Game G>
class MovePicker {
 public:
  using Move = typename G::Move;
  /// Two killers and the counter-move. They need not be legal, or differ.
  using Refutations = std::array<Move, 3>;

  /// For the main search: all moves. The TT move must be legal, or none.
  MovePicker(const Position<G>& pos, const QuietHistory<G>& history, Move tt_move, const Refutations& refutations,
             LazyPolicy<G>* policy = nullptr)
      : pos_(pos), history_(history), policy_(policy), tt_move_(tt_move), refutations_(refutations) {}

  /// For the quiescence search and ProbCut: the TT move, then all captures, or all evasions when in check.
  MovePicker(const Position<G>& pos, const QuietHistory<G>& history, Move tt_move)
      : pos_(pos), history_(history), tt_move_(tt_move), captures_only_(true) {}

  /// A guess at the move that `next` gives next, or none.
  Move upcoming() const { return scored_.best(); }
  void skip_quiets() { skip_quiets_ = true; }
  /// Whether the last move given was a killer or the counter-move.
  bool gave_refutation() const { return stage_ == Stage::Refutations; }
  /// The score that the last move given was ordered by, if that was among the quiet moves.
  std::optional<int> quiet_score() const {
    return stage_ == Stage::Quiets ? std::optional(scored_.picked_score()) : std::nullopt;
  }

  /// Returns the empty move when none is left.
  Move next() {
    switch (stage_) {
      case Stage::TtMove:
        stage_ = Stage::Generate;
        if (tt_move_) return tt_move_;
        [[fallthrough]];
      case Stage::Generate:
        generate_captures_or_evasions();
        stage_ = pos_.in_check() || captures_only_ ? Stage::EvasionsOrCaptures : Stage::GoodCaptures;
        return next();
      case Stage::EvasionsOrCaptures: return pick_best();
      case Stage::GoodCaptures:
        if (const Move move = next_good_capture()) return move;
        stage_ = Stage::Refutations;
        [[fallthrough]];
      case Stage::Refutations:
        if (const Move move = next_refutation()) return move;
        if (!skip_quiets_) generate_quiets();
        stage_ = Stage::Quiets;
        [[fallthrough]];
      case Stage::Quiets:
        if (const Move move = next_quiet()) return move;
        stage_ = Stage::BadCaptures;
        [[fallthrough]];
      case Stage::BadCaptures: break;
    }
    return bad_captures_given_ < bad_captures_.size() ? bad_captures_[bad_captures_given_++] : Move();
  }

 private:
  enum class Stage : std::uint8_t {
    TtMove,
    Generate,
    EvasionsOrCaptures,
    GoodCaptures,
    Refutations,
    Quiets,
    BadCaptures
  };

  /// Most valuable victim (MVV), plus capture history.
  int score_capture(Move move) const {
    return 12 * G::see_value(pos_.captured(move).type()) + history_.histories.capture(pos_, move);
  }

  void generate_captures_or_evasions() {
    if (pos_.in_check()) {
      pos_.add_evasions(scored_.moves);
      scored_.score_all(
          [&](Move move) { return pos_.is_quiet(move) ? history_.score(pos_, move) : 100'000 + score_capture(move); });
    } else {
      pos_.add_captures(scored_.moves);
      scored_.score_all([&](Move move) { return score_capture(move); });
    }
  }

  void generate_quiets() {
    history_.prefetch(pos_.side_to_move());
    scored_.moves.clear();
    pos_.add_quiets(scored_.moves);
    for (const Move move : scored_.moves) history_.prefetch_butterfly(pos_.side_to_move(), move);
    if constexpr (kHasPolicy<G>)
      if (policy_ && policy_->exists()) return score_quiets_by(policy_->get());
    const CheckSquares<G> checks(pos_);
    scored_.score_all([&](Move move) {
      const auto type = pos_.piece_on(move.from()).type();
      const bool safe_check = checks.has(type, move.to()) && pos_.see_at_least(move, -60);
      return history_.ordering_score(pos_, move) + int(safe_check) * parameters::kCheckBonus +
             history_.threats.escape(type, move) * G::see_value(type) * parameters::kEscapeBonus;
    });
  }

  [[gnu::flatten, gnu::noinline]] void score_quiets_by(const NodePolicy& policy) {
    // A piece's moves follow each other.
    PolicyFeatures::Mover mover = policy.features().mover(pos_.board().king(pos_.side_to_move()));
    scored_.score_all([&](Move move) {
      if (move.from() != mover.from) mover = policy.features().mover(move.from());
      return history_.policy_score(pos_, move) + policy.of_quiet_move(mover, move.to());
    });
  }

  Move pick_best() {
    const Move move = scored_.pick_best();
    return move == tt_move_ ? scored_.pick_best() : move;
  }

  /// A capture that fails SEE is put off until after the quiet moves.
  Move next_good_capture() {
    while (const Move move = pick_best()) {
      if (pos_.see_at_least(move, -score_capture(move) / 64)) return move;
      bad_captures_.push_back(move);
    }
    return {};
  }

  Move next_refutation() {
    while (refutations_given_ < refutations_.size() && !skip_quiets_) {
      const auto place = refutations_.begin() + refutations_given_++;
      const Move move = *place;
      const bool repeated = move == tt_move_ || std::find(refutations_.begin(), place, move) != place;
      if (move && !repeated && pos_.is_quiet(move) && pos_.is_legal(move)) return move;
    }
    return {};
  }

  Move next_quiet() {
    if (skip_quiets_) return {};
    Move move = pick_best();
    while (move && (move == refutations_[0] || move == refutations_[1] || move == refutations_[2])) move = pick_best();
    return move;
  }

  const Position<G>& pos_;
  const QuietHistory<G> history_;
  LazyPolicy<G>* policy_ = nullptr;
  Move tt_move_;
  Refutations refutations_{};
  Stage stage_ = Stage::TtMove;
  bool captures_only_ = false;
  bool skip_quiets_ = false;
  std::size_t refutations_given_ = 0;
  std::size_t bad_captures_given_ = 0;
  ScoredMoves<G> scored_;
  MoveList<G> bad_captures_;
};

}  // namespace chuhe::engine
