#pragma once

#include <algorithm>
#include <limits>
#include <span>

#include "engine/eval/nnue/attack_features.h"
#include "engine/eval/nnue/network.h"

namespace chuhe::engine {

/// The NNUE's accumulators, one for each perspective at each ply of a search line. They are updated lazily, since half
/// of a search's nodes are never evaluated. `MirrorMiddle` mirrors a perspective whose king is on the middle file.
template <Game G, bool MirrorMiddle = false>
class AccumulatorStack {
 public:
  /// The network must outlive its use here.
  void reset(const Network& network, const Kernels& kernels, const Position<G>& root, int max_plies) {
    network_ = &network;
    kernels_ = kernels;
    computed_ply_ = 0;
    values_.resize(std::size_t(max_plies + 1) * 2 * network.width);
    for (const Color side : kColors) refresh(root, 0, perspective_of(root, side));
  }

  /// Takes note that the line has a new last position. The line starts at the root.
  void follow(std::span<const Position<G>> line) { computed_ply_ = std::min(computed_ply_, int(line.size()) - 2); }

  /// The score of the line's last position, for the side to move. If the linear output lies outside [alpha, beta], the
  /// attack inputs are left out.
  int evaluate(std::span<const Position<G>> line, int alpha = std::numeric_limits<int>::min(),
               int beta = std::numeric_limits<int>::max()) {
    const int ply = int(line.size()) - 1;
    const int bucket = output_bucket(piece_count(line.back()), network_->buckets);
    const Kernels::Row weights = network_->output_weights.data() + bucket * 2 * network_->width;
    while (computed_ply_ < ply - 1) update(line, ++computed_ply_, nullptr);
    std::int64_t sum = network_->output_biases[bucket];
    sum += computed_ply_ < ply ? update(line, ++computed_ply_, weights) : linear_output(line.back(), ply, weights);

    const auto score = [&] { return int(sum * network_->output_scale / Network::kOutputQuantisation); };
    if constexpr (kAttackFeatureCount<G> > 0)
      if (network_->has_attack_inputs() && score() >= alpha && score() <= beta) sum += attack_output(line.back(), sum);
    return score();
  }

 private:
  static Perspective perspective_of(const Position<G>& pos, Color side) {
    return Perspective::of(side, king_square(pos, side), MirrorMiddle);
  }
  std::int16_t* accumulator(int ply, Color side) { return values_.data() + (ply * 2 + int(side)) * network_->width; }

  /// Without the bias. The kernels' sums wrap around, and so does this one.
  std::int32_t linear_output(const Position<G>& pos, int ply, Kernels::Row weights) {
    const int width = network_->width;
    return std::int32_t(std::uint32_t(kernels_.screlu_dot(accumulator(ply, pos.side_to_move()), weights, width)) +
                        kernels_.screlu_dot(accumulator(ply, ~pos.side_to_move()), weights + width, width));
  }

  /// What the attack inputs add to the linear output, in its units. They are found anew for each evaluation: a move
  /// changes many of them, and their rows are short.
  std::int64_t attack_output(const Position<G>& pos, std::int64_t linear) const {
    constexpr std::int64_t kLimit = 2 * kDenseOne / kQB;
    ByColor<AttackFeatures> features;
    find_attack_features(pos.board(), features);
    const auto inputs = [&](Color side) { return AttackInputs{features[side].begin(), int(features[side].size())}; };
    const std::int64_t output =
        kernels_.attack_output(inputs(pos.side_to_move()), inputs(~pos.side_to_move()), network_->attack_weights.data(),
                               network_->dense, int(std::clamp(linear / (2 * 256 * kQB), -kLimit, kLimit)));
    return output * (256 / kQB);
  }

  /// Computes a ply's accumulators from those of the ply before. With `weights`, returns their `linear_output`.
  std::int32_t update(std::span<const Position<G>> line, int ply, Kernels::Row weights) {
    const Position<G>& before = line[ply - 1];
    const Position<G>& pos = line[ply];
    const int width = network_->width;
    if (!pos.last_move()) {  // a null move
      std::copy_n(accumulator(ply - 1, Color::White), 2 * width, accumulator(ply, Color::White));
      return weights ? linear_output(pos, ply, weights) : 0;
    }
    const BoardChange<G> change = before.change(pos.last_move());
    std::uint32_t sum = 0;
    for (const Color side : {pos.side_to_move(), ~pos.side_to_move()}) {
      const Perspective perspective = perspective_of(pos, side);
      const auto row = [&](PlacedPiece<G> placed) { return network_->row(kFeatures<G>(perspective, placed)); };
      if (perspective == perspective_of(before, side) && change.added.size() == 1) {
        sum += kernels_.update(accumulator(ply, side), accumulator(ply - 1, side), row(change.added[0]),
                               row(change.removed[0]), change.removed.size() > 1 ? row(change.removed[1]) : nullptr,
                               weights, width);
      } else {
        refresh(pos, ply, perspective);
        if (weights) sum += kernels_.screlu_dot(accumulator(ply, side), weights, width);
      }
      if (weights) weights += width;
    }
    return std::int32_t(sum);
  }

  /// Computes an accumulator from scratch.
  void refresh(const Position<G>& pos, int ply, Perspective perspective) {
    FixedVector<Kernels::Row, kMaxPieces + 1> rows;
    rows.push_back(network_->feature_biases.data());
    for (const auto square : occupied_squares(pos))
      rows.push_back(network_->row(kFeatures<G>(perspective, {pos.piece_on(square), square})));
    kernels_.sum_rows(accumulator(ply, perspective.side), rows.begin(), int(rows.size()), network_->width);
  }

  const Network* network_ = nullptr;
  Kernels kernels_{};
  int computed_ply_ = 0;                // the last whose accumulators are right for the line
  AlignedVector<std::int16_t> values_;  // [ply][side][width]
};

}  // namespace chuhe::engine
