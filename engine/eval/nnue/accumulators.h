#pragma once

#include <algorithm>
#include <span>

#include "engine/eval/nnue/network.h"

namespace chuhe::engine {

/// The hidden layer of each position on a search line. It is updated with every move rather than on demand: the work
/// then overlaps the wait for the transposition table.
template <Game G>
class Accumulators {
 public:
  /// The network must outlive its use here.
  void reset(const Network& network, const Kernels& kernels, const Position<G>& root, int longest_line) {
    network_ = &network;
    kernels_ = kernels;
    units_.resize(std::size_t(longest_line + 1) * 2 * network.width);
    for (const Color side : kColors) refresh(root, 0, view(root, side));
  }

  /// Computes the last position of a line from the one before it. The line starts at the root.
  void follow(std::span<const Position<G>> line) {
    const int ply = int(line.size()) - 1;
    const Position<G>& before = line[ply - 1];
    const Position<G>& pos = line[ply];
    if (!pos.last_move()) {
      std::copy_n(units(ply - 1, Color::White), 2 * network_->width, units(ply, Color::White));
      return;
    }
    const BoardChange<G> change = before.change(pos.last_move());
    for (const Color side : kColors) {
      const View seen = view(pos, side);
      if (seen == view(before, side) && change.added.size() == 1)
        update(change, ply, seen);
      else
        refresh(pos, ply, seen);
    }
  }

  /// The score of the line's last position, for the side to move.
  int evaluate(std::span<const Position<G>> line) {
    const int ply = int(line.size()) - 1;
    const Color us = line.back().side_to_move();
    const int width = network_->width;
    const int bucket = output_bucket(piece_count(line.back()), network_->buckets);
    const std::int64_t sum =
        kernels_.output(units(ply, us), units(ply, ~us), network_->output_weights.data() + bucket * 2 * width, width);
    return int((sum + network_->output_biases[bucket]) * network_->score_of_one / Network::kOutputOne);
  }

 private:
  static View view(const Position<G>& pos, Color side) { return View::of(side, king_square(pos, side)); }
  std::int16_t* units(int ply, Color side) { return units_.data() + (ply * 2 + int(side)) * network_->width; }

  void refresh(const Position<G>& pos, int ply, View seen) {
    FixedVector<Kernels::Row, kMostPieces + 1> rows;
    rows.push_back(network_->hidden_biases.data());
    for (const auto square : occupied_squares(pos))
      rows.push_back(network_->row(kInputs<G>(seen, {pos.piece_on(square), square})));
    kernels_.sum(units(ply, seen.side), rows.begin(), int(rows.size()), network_->width);
  }

  void update(const BoardChange<G>& change, int ply, View seen) {
    std::int16_t* out = units(ply, seen.side);
    const Kernels::Row in = units(ply - 1, seen.side);
    const auto row = [&](PlacedPiece<G> placed) { return network_->row(kInputs<G>(seen, placed)); };
    if (change.removed.size() > 1)
      kernels_.capture(out, in, row(change.added[0]), row(change.removed[0]), row(change.removed[1]), network_->width);
    else
      kernels_.move(out, in, row(change.added[0]), row(change.removed[0]), network_->width);
  }

  const Network* network_ = nullptr;
  Kernels kernels_{};
  AlignedVector<std::int16_t> units_;  // [ply][side][width]
};

}  // namespace chuhe::engine
