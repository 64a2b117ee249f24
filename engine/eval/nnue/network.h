#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "common/core/result.h"
#include "engine/eval/kernels/kernels.h"
#include "engine/eval/nnue/aligned_vector.h"
#include "engine/eval/nnue/features.h"
#include "engine/eval/wdl.h"

namespace chuhe::engine {

/// A quantised NNUE: a feature transformer that fills an accumulator for each perspective, SCReLU, and a linear output
/// layer for each bucket. It may have attack inputs too. Those have a small network of their own, which corrects the
/// linear output. docs/network.md gives the file format.
struct Network {
  static constexpr std::uint32_t kVersion = 2;
  static constexpr int kMaxWidth = 2048;
  static constexpr int kMaxOutputWeight = 127;
  static constexpr int kOutputQuantisation = kQA * kQA * kQB;
  static constexpr int kMaxDenseBias = 1 << 24;

  std::string game;
  int features = 0;
  int width = 0;  ///< the length of one accumulator
  int buckets = 0;
  int output_scale = 0;  ///< the score that an output of 1 stands for

  AlignedVector<std::int16_t> feature_weights;  ///< [feature][width], in units of 1 / kQA
  AlignedVector<std::int16_t> feature_biases;   ///< [width], likewise
  AlignedVector<std::int16_t> output_weights;   ///< [bucket][side to move, other side][width], in 1 / kQB
  AlignedVector<std::int32_t> output_biases;    ///< [bucket], in units of 1 / kOutputQuantisation
  AlignedVector<AttackRow> attack_weights;      ///< [attack feature], in units of 1 / kQA; or empty
  WdlModel wdl{};
  DenseLayers dense{};  ///< all zero without attack inputs

  /// Gives the weights their sizes, by `features`, `width` and `buckets`. New ones are zero.
  void allocate(int attack_features);
  bool has_attack_inputs() const { return !attack_weights.empty(); }
  /// The feature transformer's weights for one feature.
  const std::int16_t* row(int feature) const { return feature_weights.data() + feature * width; }
  bool operator==(const Network&) const = default;
};

std::string to_bytes(const Network& network);

/// Refuses a damaged file, a newer version, and a network for another game.
template <Game G>
Result<Network> parse_network(std::string_view bytes);

template <Game G>
Result<Network> load_network(const std::string& path);

/// The network inside the program, or null for a game that has none.
template <Game G>
std::shared_ptr<const Network> embedded_network() {
  return nullptr;
}
template <>
std::shared_ptr<const Network> embedded_network<Xiangqi>();
template <>
std::shared_ptr<const Network> embedded_network<Chess>();

}  // namespace chuhe::engine
