#include "engine/train/nnue/factoriser.h"

#include "engine/eval/nnue/attack_features.h"

namespace chuhe::train {
namespace {

template <Game G>
RowGroup slice_group(const Layout& layout, int slice) {
  RowGroup group{.first_block = layout.slice(slice),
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
  const bool counts_pieces = kind == int(engine::AttackKind::Material) || kind == int(engine::AttackKind::Invasion);
  RowGroup group{layout.attack_row(engine::first_attack_feature(kind)),
                 counts_pieces ? WeightKind::Material : WeightKind::Attack, firsts * (seconds + thirds)};
  for (int first = 0; first < firsts; ++first)
    for (int second = 0; second < seconds; ++second)
      for (int third = 0; third < thirds; ++third)
        group.factors.push_back({first * seconds + second, firsts * seconds + first * thirds + third});
  return group;
}

}  // namespace

template <Game G>
std::vector<RowGroup> factorise(const Layout& layout) {
  std::vector<RowGroup> groups;
  if (layout.attack_features > 0) {
    for (std::size_t kind = 0; kind < engine::kAttackShapes.size(); ++kind)
      groups.push_back(attack_group(layout, kind));
    groups.push_back({layout.dense(), WeightKind::Dense, 0, std::vector<std::vector<int>>(Layout::kDenseBlocks)});
  }
  for (int slice = 0; slice < layout.slices(); ++slice) groups.push_back(slice_group<G>(layout, slice));
  groups.push_back({layout.output_bias(0), WeightKind::Linear, 1, std::vector<std::vector<int>>(layout.buckets, {0})});
  return groups;
}

template std::vector<RowGroup> factorise<Xiangqi>(const Layout&);
template std::vector<RowGroup> factorise<Chess>(const Layout&);

}  // namespace chuhe::train
