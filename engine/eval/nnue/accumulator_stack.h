#pragma once

#include <algorithm>
#include <span>

#include "engine/eval/nnue/network.h"

namespace chuhe::engine {

/// The NNUE's accumulators, one for each perspective at each ply of a search line. They are updated at every move, not
/// lazily, because the work then overlaps the wait for the transposition table.
template <Game G>
class AccumulatorStack {
 public:
  /// The network must outlive its use here.
  void reset(const Network& network, const Kernels& kernels, const Position<G>& root, int max_plies) {
    network_ = &network;
    kernels_ = kernels;
    values_.resize(std::size_t(max_plies + 1) * 2 * network.width);
    for (const Color side : kColors) refresh(root, 0, perspective_of(root, side));
  }

  /// Computes the accumulators of the line's last position from those of the one before. The line starts at the root.
  void update(std::span<const Position<G>> line) {
    const int ply = int(line.size()) - 1;
    const Position<G>& before = line[ply - 1];
    const Position<G>& pos = line[ply];
    if (!pos.last_move()) {  // a null move
      std::copy_n(accumulator(ply - 1, Color::White), 2 * network_->width, accumulator(ply, Color::White));
      return;
    }
    const BoardChange<G> change = before.change(pos.last_move());
    for (const Color side : kColors) {
      const Perspective perspective = perspective_of(pos, side);
      if (perspective == perspective_of(before, side) && change.added.size() == 1)
        apply(change, ply, perspective);
      else
        refresh(pos, ply, perspective);
    }
  }

  /// The score of the line's last position, for the side to move.
  int evaluate(std::span<const Position<G>> line) {
    const int ply = int(line.size()) - 1;
    const Color us = line.back().side_to_move();
    const int width = network_->width;
    const int bucket = output_bucket(piece_count(line.back()), network_->buckets);
    const std::int64_t sum = kernels_.screlu_dot(accumulator(ply, us), accumulator(ply, ~us),
                                                 network_->output_weights.data() + bucket * 2 * width, width);
    return int((sum + network_->output_biases[bucket]) * network_->output_scale / Network::kOutputQuantisation);
  }

 private:
  static Perspective perspective_of(const Position<G>& pos, Color side) {
    return Perspective::of(side, king_square(pos, side));
  }
  std::int16_t* accumulator(int ply, Color side) { return values_.data() + (ply * 2 + int(side)) * network_->width; }

  /// Computes an accumulator from scratch.
  void refresh(const Position<G>& pos, int ply, Perspective perspective) {
    FixedVector<Kernels::Row, kMaxPieces + 1> rows;
    rows.push_back(network_->feature_biases.data());
    for (const auto square : occupied_squares(pos))
      rows.push_back(network_->row(kFeatures<G>(perspective, {pos.piece_on(square), square})));
    kernels_.sum_rows(accumulator(ply, perspective.side), rows.begin(), int(rows.size()), network_->width);
  }

  /// The incremental update.
  void apply(const BoardChange<G>& change, int ply, Perspective perspective) {
    std::int16_t* out = accumulator(ply, perspective.side);
    const Kernels::Row in = accumulator(ply - 1, perspective.side);
    const auto row = [&](PlacedPiece<G> placed) { return network_->row(kFeatures<G>(perspective, placed)); };
    if (change.removed.size() > 1)
      kernels_.add_sub_sub(out, in, row(change.added[0]), row(change.removed[0]), row(change.removed[1]),
                           network_->width);
    else
      kernels_.add_sub(out, in, row(change.added[0]), row(change.removed[0]), network_->width);
  }

  const Network* network_ = nullptr;
  Kernels kernels_{};
  AlignedVector<std::int16_t> values_;  // [ply][side][width]
};

}  // namespace chuhe::engine
