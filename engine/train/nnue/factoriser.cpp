#include "engine/train/nnue/factoriser.h"

#include "engine/eval/nnue/attack_features.h"

namespace chuhe::train {
namespace {

template <Game G>
RowGroup slice_group(const Layout& layout, int slice) {
  RowGroup group{.first_block = layout.slice(slice),
                 .has_attack_units = slice == 0 && layout.attack_features > 0,
                 .factor_count = G::Piece::kCount + 3,
                 .factors = std::vector<std::vector<int>>(layout.slice(1))};
  engine::for_each_feature<G>(
      [&](PlacedPiece<G> placed) { group.factors[engine::kFeatures<G>({}, placed)] = {placed.piece.index()}; });
  group.factors[layout.bias_row()] = {G::Piece::kCount};
  for (int bucket = 0; bucket < layout.buckets; ++bucket)
    for (int perspective = 0; perspective < 2; ++perspective)
      group.factors[layout.output_row(bucket, perspective)] = {G::Piece::kCount + 1 + perspective};
  return group;
}

RowGroup attack_group(const Layout& layout, std::size_t kind) {
  const auto [firsts, seconds, thirds] = engine::kAttackShapes[kind];
  RowGroup group{layout.attack_row(engine::first_attack_feature(kind)), 2, true, firsts * (seconds + thirds)};
  for (int first = 0; first < firsts; ++first)
    for (int second = 0; second < seconds; ++second)
      for (int third = 0; third < thirds; ++third)
        group.factors.push_back({first * seconds + second, firsts * seconds + first * thirds + third});
  return group;
}

}  // namespace

template <Game G>
std::vector<RowGroup> factorise(const Layout& layout) {
  const std::vector<std::vector<int>> all_buckets_share(layout.buckets, {0});
  std::vector<RowGroup> groups;
  if (layout.attack_features > 0) {
    for (std::size_t kind = 0; kind < engine::kAttackShapes.size(); ++kind)
      groups.push_back(attack_group(layout, kind));
    groups.push_back({layout.dense(0), Layout::kDenseBlocks, true, 1, all_buckets_share});
  }
  for (int slice = 0; slice < layout.slices(); ++slice) groups.push_back(slice_group<G>(layout, slice));
  groups.push_back({layout.output_bias(0), 1, false, 1, all_buckets_share});
  return groups;
}

template std::vector<RowGroup> factorise<Xiangqi>(const Layout&);
template std::vector<RowGroup> factorise<Chess>(const Layout&);

}  // namespace chuhe::train
