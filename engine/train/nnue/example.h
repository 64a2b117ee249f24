#pragma once

#include <cmath>

#include "engine/eval/nnue/attack_features.h"
#include "engine/train/data/samples.h"
#include "engine/train/data/sampling.h"
#include "engine/train/nnue/model.h"

namespace chuhe::train {

/// One position as a trainer takes it: the numbers of its active inputs, and its target. In each pair, the side to move
/// comes first.
struct Example {
  std::uint16_t features[2][engine::kMaxPieces];
  std::uint16_t attack_features[2][engine::kMaxAttackFeatures];
  std::uint8_t count;
  std::uint8_t attack_counts[2];
  bool may_mirror[2];  ///< the king is on the middle file
  std::uint8_t bucket;
  float target;  ///< the expected result, from 0 to 1
};

/// `mirror_middle` mirrors a perspective whose king is on the middle file. The places after the counts are not set.
template <Game G>
void fill_example(Example& example, const Sample<G>& sample, const Layout& layout, float result_share,
                  bool mirror_middle) {
  example.count = sample.count;
  example.bucket = engine::output_bucket(sample.count, layout.buckets);
  example.target = std::lerp(expected_result(sample.score), float(sample.result) / Sample<G>::kWin, result_share);
  const Color sides[] = {sample.side_to_move, ~sample.side_to_move};
  for (int i = 0; i < 2; ++i) {
    const auto perspective = engine::Perspective::of(sides[i], sample.kings[sides[i]], mirror_middle);
    for (int index = 0; index < sample.count; ++index)
      example.features[i][index] = engine::kFeatures<G>(perspective, sample.piece(index));
    example.may_mirror[i] = sample.kings[sides[i]] == sample.kings[sides[i]].mirrored();
    example.attack_counts[i] = 0;
  }
  if constexpr (engine::kAttackFeatureCount<G> > 0) {
    if (layout.attack_features == 0) return;
    xiangqi::Board board;
    for (int index = 0; index < sample.count; ++index) board.put(sample.piece(index).piece, sample.squares[index]);
    ByColor<engine::AttackFeatures> found;
    engine::find_attack_features(board, found);
    for (int i = 0; i < 2; ++i) {
      example.attack_counts[i] = std::uint8_t(found[sides[i]].size());
      std::ranges::copy(found[sides[i]], example.attack_features[i]);
    }
  }
}

}  // namespace chuhe::train
