#pragma once

#include <array>
#include <limits>

#include "engine/search/ordering/histories.h"
#include "engine/search/parameters.h"

namespace chuhe::engine {

/// Moves with scores, taken best first. Most nodes take only a few, so they are never sorted.
template <Game G>
class RankedMoves {
 public:
  using Move = typename G::Move;

  MoveList<G> moves;

  template <class Rate>
  void rank(Rate rate) {
    left_ = int(moves.size());
    for (int i = 0; i < left_; ++i) ranks_[i] = rate(moves[i]) * 256 + (255 - i);
    padded_ = (left_ + kLanes - 1) / kLanes * kLanes;
    std::fill_n(ranks_ + left_, kLanes, kTaken);
  }

  Move take_best() {
    if (left_ == 0) return {};
    // The index rides in the low byte, so that a plain maximum, which vectorises, finds the move.
    int best[kLanes] = {kTaken, kTaken, kTaken, kTaken};
    for (int i = 0; i < padded_; i += kLanes)
      for (int lane = 0; lane < kLanes; ++lane) best[lane] = std::max(best[lane], ranks_[i + lane]);
    const int index = 255 - (std::max(std::max(best[0], best[1]), std::max(best[2], best[3])) & 255);
    ranks_[index] = kTaken;
    --left_;
    return moves[index];
  }

 private:
  static constexpr int kLanes = 4;
  static constexpr int kTaken = std::numeric_limits<int>::min();

  int left_ = 0;
  int padded_ = 0;
  int ranks_[G::kMaxMoves + kLanes];
};

/// Gives a node's legal moves, likeliest first, and generates each kind only when it is reached.
template <Game G>
class MovePicker {
 public:
  using Move = typename G::Move;
  /// Two killers and the counter-move. They need not be legal, or differ.
  using Refutations = std::array<Move, 3>;

  /// For all moves. The table's move is legal, or none.
  MovePicker(const Position<G>& pos, const QuietTallies<G>& tallies, Move table_move, const Refutations& refutations)
      : pos_(pos), tallies_(tallies), table_move_(table_move), refutations_(refutations) {}

  /// For captures alone, good or bad, unless in check.
  MovePicker(const Position<G>& pos, const QuietTallies<G>& tallies, Move table_move)
      : pos_(pos), tallies_(tallies), captures_only_(true) {
    if (table_move && (pos.in_check() || !pos.is_quiet(table_move))) table_move_ = table_move;
  }

  void skip_quiets() { skip_quiets_ = true; }
  bool gave_refutation() const { return stage_ == Stage::Refutations; }

  /// No move at the end.
  Move next() {
    switch (stage_) {
      case Stage::TableMove:
        stage_ = Stage::Generate;
        if (table_move_) return table_move_;
        [[fallthrough]];
      case Stage::Generate:
        generate_first_moves();
        stage_ = pos_.in_check() || captures_only_ ? Stage::Remaining : Stage::GoodCaptures;
        return next();
      case Stage::Remaining: return take_best();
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
  enum class Stage : std::uint8_t { TableMove, Generate, Remaining, GoodCaptures, Refutations, Quiets, BadCaptures };

  int rate_capture(Move move) const {
    return 12 * G::see_value(pos_.captured(move).type()) + tallies_.statistics.capture(pos_, move);
  }

  void generate_first_moves() {
    if (pos_.in_check()) {
      pos_.add_evasions(ranked_.moves);
      ranked_.rank(
          [&](Move move) { return pos_.is_quiet(move) ? tallies_.of(pos_, move) : 100'000 + rate_capture(move); });
    } else {
      pos_.add_captures(ranked_.moves);
      ranked_.rank([&](Move move) { return rate_capture(move); });
    }
  }

  void generate_quiets() {
    ranked_.moves.clear();
    pos_.add_quiets(ranked_.moves);
    ranked_.rank([&](Move move) {
      const auto type = pos_.piece_on(move.from()).type();
      return tallies_.of(pos_, move) +
             tallies_.threats.escape(type, move) * G::see_value(type) * parameters::kEscapeBonus;
    });
  }

  Move take_best() {
    const Move move = ranked_.take_best();
    return move == table_move_ ? ranked_.take_best() : move;
  }

  Move next_good_capture() {
    while (const Move move = take_best()) {
      if (pos_.see_at_least(move, -rate_capture(move) / 64)) return move;
      bad_captures_.push_back(move);
    }
    return {};
  }

  Move next_refutation() {
    while (refutations_given_ < refutations_.size() && !skip_quiets_) {
      const auto place = refutations_.begin() + refutations_given_++;
      const Move move = *place;
      const bool repeated = move == table_move_ || std::find(refutations_.begin(), place, move) != place;
      if (move && !repeated && pos_.is_quiet(move) && pos_.is_legal(move)) return move;
    }
    return {};
  }

  Move next_quiet() {
    if (skip_quiets_) return {};
    Move move = take_best();
    while (move && (move == refutations_[0] || move == refutations_[1] || move == refutations_[2])) move = take_best();
    return move;
  }

  const Position<G>& pos_;
  const QuietTallies<G> tallies_;
  Move table_move_;
  Refutations refutations_{};
  Stage stage_ = Stage::TableMove;
  bool captures_only_ = false;
  bool skip_quiets_ = false;
  std::size_t refutations_given_ = 0;
  std::size_t bad_captures_given_ = 0;
  RankedMoves<G> ranked_;
  MoveList<G> bad_captures_;
};

}  // namespace chuhe::engine
